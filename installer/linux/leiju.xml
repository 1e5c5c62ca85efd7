<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-leiju">
    <comment>Leiju project</comment>
    <comment xml:lang="zh_CN">类聚项目</comment>
    <icon name="leiju"/>
    <glob pattern="*.leiju"/>
  </mime-type>
</mime-info>
