<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name></name>
    <message>
        <source>Scores</source>
        <translation>评价指标</translation>
    </message>
    <message>
        <source>Confusion matrix</source>
        <translation>混淆矩阵</translation>
    </message>
    <message>
        <source>To score against known classes, choose a class column or the subfolders under Source.</source>
        <translation>如需对照已知类别评分，请在“数据源”中指定类别列或子文件夹。</translation>
    </message>
    <message>
        <source>higher</source>
        <translation>偏高</translation>
    </message>
    <message>
        <source>lower</source>
        <translation>偏低</translation>
    </message>
    <message>
        <source>Score</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Better if</source>
        <translation>方向</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Add data sets from files…</source>
        <translation>从文件添加数据集…</translation>
    </message>
    <message>
        <source>Add a folder as a data set…</source>
        <translation>把文件夹添加为数据集…</translation>
    </message>
    <message>
        <source>Further data sets: {count}</source>
        <translation>另有 {count} 个数据集</translation>
    </message>
    <message>
        <source>Adjust the figure</source>
        <translation>调整图表</translation>
    </message>
    <message>
        <source>low:high</source>
        <translation>下限:上限</translation>
    </message>
    <message>
        <source>Figure</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>First seed</source>
        <translation>起始随机种子</translation>
    </message>
    <message>
        <source>Each method&apos;s own</source>
        <translation>沿用各方法的设置</translation>
    </message>
    <message>
        <source>Gives every method the same value in place of its own.</source>
        <translation>让所有方法使用同一个值，取代各自的设置。</translation>
    </message>
    <message>
        <source>As many as the known classes</source>
        <translation>与已知类别数相同</translation>
    </message>
    <message>
        <source>No limit</source>
        <translation>不限</translation>
    </message>
    <message>
        <source>All documents</source>
        <translation>全部文档</translation>
    </message>
    <message>
        <source>Setting to vary</source>
        <translation>要扫描的参数</translation>
    </message>
    <message>
        <source>Values, such as 10, 20, 50</source>
        <translation>取值，如 10, 20, 50</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>取值</translation>
    </message>
    <message>
        <source>New comparison</source>
        <translation>新建对比</translation>
    </message>
    <message>
        <source>Set-up</source>
        <translation>实验方案</translation>
    </message>
    <message>
        <source>Your own</source>
        <translation>自定义</translation>
    </message>
    <message>
        <source>All; or name some, with commas between them</source>
        <translation>全部；也可列出部分类别，用逗号分隔</translation>
    </message>
    <message>
        <source>Classes</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Methods</source>
        <translation>方法</translation>
    </message>
    <message>
        <source>These hold for every method. Select a method to change it alone.</source>
        <translation>这些设置适用于所有方法。选中某个方法可单独修改。</translation>
    </message>
    <message>
        <source>Add method</source>
        <translation>添加方法</translation>
    </message>
    <message>
        <source>Vary</source>
        <translation>参数扫描</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Nothing</source>
        <translation>不扫描</translation>
    </message>
    <message>
        <source>All methods</source>
        <translation>所有方法</translation>
    </message>
    <message>
        <source>Judge by</source>
        <translation>评判指标</translation>
    </message>
    <message>
        <source>Data set and swept settings</source>
        <translation>数据集和扫描的设置</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Adjust…</source>
        <translation>调整…</translation>
    </message>
    <message>
        <source>Save figure…</source>
        <translation>保存图表…</translation>
    </message>
    <message>
        <source>No run has finished yet.</source>
        <translation>还没有已完成的运行。</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>汇总</translation>
    </message>
    <message>
        <source>Score against {setting}</source>
        <translation>得分随 {setting} 的变化</translation>
    </message>
    <message>
        <source>Box plot</source>
        <translation>箱线图</translation>
    </message>
    <message>
        <source>Convergence: {fitness} by {axis}</source>
        <translation>收敛曲线：{fitness}随{axis}的变化</translation>
    </message>
    <message>
        <source>All scores</source>
        <translation>全部指标</translation>
    </message>
    <message>
        <source>Every run</source>
        <translation>各次运行</translation>
    </message>
    <message>
        <source>Rank tests</source>
        <translation>秩和检验</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Mean rank; wins, ties, losses</source>
        <translation>平均秩与胜、平、负</translation>
    </message>
    <message>
        <source>Scores by class</source>
        <translation>各类别指标</translation>
    </message>
    <message>
        <source>Confusion matrix: best run of {method}</source>
        <translation>混淆矩阵：{method} 的最优一次运行</translation>
    </message>
    <message>
        <source>What to show</source>
        <translation>显示内容</translation>
    </message>
    <message>
        <source>New comparison…</source>
        <translation>新建对比…</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>Repeat exactly</source>
        <translation>原样重复实验</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>删除…</translation>
    </message>
    <message>
        <source>Open a saved experiment…</source>
        <translation>打开已保存的实验…</translation>
    </message>
    <message>
        <source>Export with labels, matrix and centres…</source>
        <translation>连同标签、矩阵和中心一起导出…</translation>
    </message>
    <message>
        <source>Open some documents to score their topics and compare methods.</source>
        <translation>打开文档后，即可为主题评分并对比各种方法。</translation>
    </message>
    <message>
        <source>The current topics</source>
        <translation>当前主题</translation>
    </message>
    <message>
        <source>The comparison is finished.</source>
        <translation>对比已完成。</translation>
    </message>
    <message>
        <source>Delete this experiment and its runs?</source>
        <translation>要删除此实验及其全部运行记录吗？</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Open a saved experiment</source>
        <translation>打开已保存的实验</translation>
    </message>
    <message>
        <source>Experiment (*.json)</source>
        <translation>实验 (*.json)</translation>
    </message>
    <message>
        <source>Export the experiment into a new folder here</source>
        <translation>选择位置，实验将导出到其中的新文件夹</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>方法对比</translation>
    </message>
    <message>
        <source>Tables and figures are in “{path}”.</source>
        <translation>表格和图表已保存到“{path}”。</translation>
    </message>
    <message>
        <source>Add a folder…</source>
        <translation>添加文件夹…</translation>
    </message>
    <message>
        <source>Add a table or files…</source>
        <translation>添加表格或文件…</translation>
    </message>
    <message>
        <source>Save project</source>
        <translation>保存项目</translation>
    </message>
    <message>
        <source>Save project as…</source>
        <translation>项目另存为…</translation>
    </message>
    <message>
        <source>Save a copy without texts</source>
        <translation>保存不含原文的副本</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Open with my codebook…</source>
        <translation>用我的编码表打开…</translation>
    </message>
    <message>
        <source>About Leiju</source>
        <translation>关于类聚</translation>
    </message>
    <message>
        <source>User guide</source>
        <translation>使用指南</translation>
    </message>
    <message>
        <source>Choose the answers to code</source>
        <translation>选择要编码的回答</translation>
    </message>
    <message>
        <source>Add documents</source>
        <translation>添加文档</translation>
    </message>
    <message>
        <source>&amp;Codebook</source>
        <translation>编码表(&amp;C)</translation>
    </message>
    <message>
        <source>New topic…</source>
        <translation>新建主题…</translation>
    </message>
    <message>
        <source>Make this search a topic…</source>
        <translation>把这次搜索建为主题…</translation>
    </message>
    <message>
        <source>Import a codebook…</source>
        <translation>导入编码表…</translation>
    </message>
    <message>
        <source>The questions share their topics</source>
        <translation>各问题共用一套主题</translation>
    </message>
    <message>
        <source>New topic</source>
        <translation>新建主题</translation>
    </message>
    <message>
        <source>Name:</source>
        <translation>名称：</translation>
    </message>
    <message>
        <source>Every document that the search finds gets this topic too, now and later. Name:</source>
        <translation>搜到的文档都会加上这个主题，以后添加的也一样。名称：</translation>
    </message>
    <message>
        <source>&amp;Documents</source>
        <translation>文档(&amp;D)</translation>
    </message>
    <message>
        <source>Move to…</source>
        <translation>移到…</translation>
    </message>
    <message>
        <source>Add a topic…</source>
        <translation>添加主题…</translation>
    </message>
    <message>
        <source>Remove a topic…</source>
        <translation>去掉主题…</translation>
    </message>
    <message>
        <source>In reports</source>
        <translation>在报告中</translation>
    </message>
    <message>
        <source>New topic from the selected documents…</source>
        <translation>用所选文档新建主题…</translation>
    </message>
    <message>
        <source>New topic from the listed documents…</source>
        <translation>用列出的文档新建主题…</translation>
    </message>
    <message>
        <source>Open original</source>
        <translation>打开原文件</translation>
    </message>
    <message>
        <source>No topic</source>
        <translation>无主题</translation>
    </message>
    <message>
        <source>Placed in “{name}”, with any copies.</source>
        <translation>已归入“{name}”，重复文档也一并归入。</translation>
    </message>
    <message>
        <source>Name (leave it empty for an automatic one):</source>
        <translation>名称（留空则自动命名）：</translation>
    </message>
    <message>
        <source>The original is no longer at {path}.</source>
        <translation>原文件已不在 {path}。</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Let the next run ignore hand edits</source>
        <translation>下次运行时忽略手动修改</translation>
    </message>
    <message>
        <source>Undo: {step}</source>
        <translation>撤销：{step}</translation>
    </message>
    <message>
        <source>Redo: {step}</source>
        <translation>重做：{step}</translation>
    </message>
    <message>
        <source>Change the topic…</source>
        <translation>更改主题…</translation>
    </message>
    <message>
        <source>Always quote this</source>
        <translation>总是引用这一条</translation>
    </message>
    <message>
        <source>Never quote this</source>
        <translation>不要引用这一条</translation>
    </message>
    <message>
        <source>Let Leiju choose whether to quote this</source>
        <translation>由类聚决定是否引用</translation>
    </message>
    <message>
        <source>Type to find a topic</source>
        <translation>输入文字查找主题</translation>
    </message>
    <message>
        <source>Edit topic</source>
        <translation>编辑主题</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Under the theme</source>
        <translation>所属大类</translation>
    </message>
    <message>
        <source>Description</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>What belongs here. It helps Leiju to find the topic&apos;s candidates.</source>
        <translation>哪些内容属于这个主题。写下来有助于类聚找到候选。</translation>
    </message>
    <message>
        <source>cold OR lukewarm OR &quot;not hot&quot;</source>
        <translation>凉了 OR 冷了 OR 不热</translation>
    </message>
    <message>
        <source>Rule</source>
        <translation>规则</translation>
    </message>
    <message>
        <source>Every document that this search finds gets the topic, also when it is added later.</source>
        <translation>按此搜到的文档都会加上这个主题，以后添加的也一样。</translation>
    </message>
    <message>
        <source>&amp;Topics</source>
        <translation>主题(&amp;T)</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>重命名…</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>编辑…</translation>
    </message>
    <message>
        <source>Find candidates</source>
        <translation>查找候选</translation>
    </message>
    <message>
        <source>Move to theme</source>
        <translation>移到大类</translation>
    </message>
    <message>
        <source>Rename theme…</source>
        <translation>重命名大类…</translation>
    </message>
    <message>
        <source>Merge</source>
        <translation>合并</translation>
    </message>
    <message>
        <source>Split…</source>
        <translation>拆分…</translation>
    </message>
    <message>
        <source>Exclude keyword</source>
        <translation>排除关键词</translation>
    </message>
    <message>
        <source>Restore keyword</source>
        <translation>恢复关键词</translation>
    </message>
    <message>
        <source>New topics from misfits</source>
        <translation>用离群文档新建主题</translation>
    </message>
    <message>
        <source>Rename topic</source>
        <translation>重命名主题</translation>
    </message>
    <message>
        <source>New theme…</source>
        <translation>新建大类…</translation>
    </message>
    <message>
        <source>No theme</source>
        <translation>不归入大类</translation>
    </message>
    <message>
        <source>New theme</source>
        <translation>新建大类</translation>
    </message>
    <message>
        <source>Rename theme</source>
        <translation>重命名大类</translation>
    </message>
    <message>
        <source>Split topic</source>
        <translation>拆分主题</translation>
    </message>
    <message>
        <source>Number of parts:</source>
        <translation>拆成几个：</translation>
    </message>
    <message>
        <source>Where should the documents of the deleted topics go? No file is deleted.</source>
        <translation>删除主题后，其中的文档归到哪里？文件本身不会被删除。</translation>
    </message>
    <message>
        <source>To the nearest topics</source>
        <translation>最接近的主题</translation>
    </message>
    <message>
        <source>To no topic</source>
        <translation>不归入主题</translation>
    </message>
    <message>
        <source>There is not enough memory for this. Close other programs, or try fewer documents.</source>
        <translation>内存不足。请关闭其他程序，或减少文档数量。</translation>
    </message>
    <message>
        <source>Something went wrong in Leiju. Your work is still open. The details are in {path}.</source>
        <translation>类聚出现错误，当前工作没有丢失。详情见 {path}。</translation>
    </message>
    <message>
        <source>Copy details</source>
        <translation>复制详情</translation>
    </message>
    <message>
        <source>E&amp;xcel workbook…</source>
        <translation>Excel 工作簿(&amp;X)…</translation>
    </message>
    <message>
        <source>Excel workbook (*.xlsx)</source>
        <translation>Excel 工作簿 (*.xlsx)</translation>
    </message>
    <message>
        <source>&amp;CSV table…</source>
        <translation>CSV 表格(&amp;C)…</translation>
    </message>
    <message>
        <source>CSV table (*.csv)</source>
        <translation>CSV 表格 (*.csv)</translation>
    </message>
    <message>
        <source>&amp;Word report…</source>
        <translation>Word 报告(&amp;W)…</translation>
    </message>
    <message>
        <source>Word document (*.docx)</source>
        <translation>Word 文档 (*.docx)</translation>
    </message>
    <message>
        <source>Web &amp;page report…</source>
        <translation>网页报告(&amp;P)…</translation>
    </message>
    <message>
        <source>Web page (*.html)</source>
        <translation>网页 (*.html)</translation>
    </message>
    <message>
        <source>&amp;JSON data…</source>
        <translation>JSON 数据(&amp;J)…</translation>
    </message>
    <message>
        <source>JSON file (*.json)</source>
        <translation>JSON 文件 (*.json)</translation>
    </message>
    <message>
        <source>E&amp;xport</source>
        <translation>导出(&amp;X)</translation>
    </message>
    <message>
        <source>&amp;Report title, columns and quotes…</source>
        <translation>报告的标题、列和引文(&amp;R)…</translation>
    </message>
    <message>
        <source>Sort into &amp;folders…</source>
        <translation>整理到文件夹(&amp;F)…</translation>
    </message>
    <message>
        <source>Saved “{path}”.</source>
        <translation>已保存“{path}”。</translation>
    </message>
    <message>
        <source>Saved “{path}”, filtered by {filter}.</source>
        <translation>已保存“{path}”，筛选条件为 {filter}。</translation>
    </message>
    <message>
        <source>{name} topics (filtered)</source>
        <translation>{name} 主题（已筛选）</translation>
    </message>
    <message>
        <source>{name} topics</source>
        <translation>{name} 主题</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Attribute</source>
        <translation>属性</translation>
    </message>
    <message>
        <source>What the chart shows</source>
        <translation>图表显示的内容</translation>
    </message>
    <message>
        <source>What is counted</source>
        <translation>统计对象</translation>
    </message>
    <message>
        <source>Copy table</source>
        <translation>复制表格</translation>
    </message>
    <message>
        <source>Topics by</source>
        <translation>分组依据</translation>
    </message>
    <message>
        <source>Open a table or a folder to compare its topics by column, month or subfolder.</source>
        <translation>打开表格或文件夹后，即可按列、月份或子文件夹比较主题。</translation>
    </message>
    <message>
        <source>These documents have no column to compare the topics by.</source>
        <translation>这些文档没有可用来比较主题的列。</translation>
    </message>
    <message>
        <source>No document passes the filter.</source>
        <translation>没有文档符合筛选条件。</translation>
    </message>
    <message>
        <source>Percentages</source>
        <translation>百分比</translation>
    </message>
    <message>
        <source>Counts</source>
        <translation>数量</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>平均</translation>
    </message>
    <message>
        <source>Select topics&apos; names to chart them.</source>
        <translation>选中主题名称即可绘图。</translation>
    </message>
    <message>
        <source>The table is on the clipboard.</source>
        <translation>表格已复制到剪贴板。</translation>
    </message>
    <message>
        <source>Topics by attribute</source>
        <translation>按属性看主题</translation>
    </message>
    <message>
        <source>Copy figure</source>
        <translation>复制图表</translation>
    </message>
    <message>
        <source>Topic</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Rated</source>
        <translation>评分条数</translation>
    </message>
    <message>
        <source>Mean of the rest</source>
        <translation>其余平均</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差值</translation>
    </message>
    <message>
        <source>Rated among the rest</source>
        <translation>其余的条数</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Folders</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>Where each file goes</source>
        <translation>各文件的去向</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>New folder</source>
        <translation>新文件夹</translation>
    </message>
    <message>
        <source>New name</source>
        <translation>新文件名</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Rename folder</source>
        <translation>重命名文件夹</translation>
    </message>
    <message>
        <source>Report options</source>
        <translation>报告选项</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>Compare the topics by</source>
        <translation>按这些列比较主题</translation>
    </message>
    <message>
        <source>Name the quoted documents and the skipped files</source>
        <translation>注明引文的来源，并列出跳过的文件</translation>
    </message>
    <message>
        <source>Quotes</source>
        <translation>引文</translation>
    </message>
    <message>
        <source>Pin</source>
        <translation>固定</translation>
    </message>
    <message>
        <source>Veto</source>
        <translation>排除</translation>
    </message>
    <message>
        <source>Release</source>
        <translation>恢复自动</translation>
    </message>
    <message>
        <source>The values of a ticked column appear in the report.</source>
        <translation>所勾选列的取值会出现在报告中。</translation>
    </message>
    <message>
        <source>A pinned quote always appears. A vetoed one gives way to the next best.</source>
        <translation>固定的引文一定会出现；排除一条后，由下一条补上。</translation>
    </message>
    <message>
        <source>Save as web page…</source>
        <translation>保存为网页…</translation>
    </message>
    <message>
        <source>Save for Word…</source>
        <translation>保存为 Word 文档…</translation>
    </message>
    <message>
        <source>Tone</source>
        <translation>褒贬</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Quote</source>
        <translation>引文</translation>
    </message>
    <message>
        <source>pinned</source>
        <translation>已固定</translation>
    </message>
    <message>
        <source>vetoed</source>
        <translation>已排除</translation>
    </message>
    <message>
        <source>Sort into folders</source>
        <translation>整理到文件夹</translation>
    </message>
    <message>
        <source>Destination folder</source>
        <translation>目标文件夹</translation>
    </message>
    <message>
        <source>A folder for each topic</source>
        <translation>每个主题一个文件夹</translation>
    </message>
    <message>
        <source>Two levels: themes, then topics</source>
        <translation>两级：先大类，后主题</translation>
    </message>
    <message>
        <source>The folders that are already there</source>
        <translation>目标中已有的文件夹</translation>
    </message>
    <message>
        <source>Levels of folders</source>
        <translation>文件夹层级</translation>
    </message>
    <message>
        <source>Copy or move</source>
        <translation>复制或移动</translation>
    </message>
    <message>
        <source>Copy the files</source>
        <translation>复制文件</translation>
    </message>
    <message>
        <source>Move the files</source>
        <translation>移动文件</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>&amp;Resume</source>
        <translation>继续(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Undo last sort</source>
        <translation>撤销上次整理(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Locate missing folder…</source>
        <translation>查找丢失的文件夹(&amp;L)…</translation>
    </message>
    <message>
        <source>&amp;Stop</source>
        <translation>停止(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Open folder</source>
        <translation>打开文件夹(&amp;O)</translation>
    </message>
    <message>
        <source>C&amp;hoose…</source>
        <translation>选择(&amp;H)…</translation>
    </message>
    <message>
        <source>Files that had changed, and were read again: {count:,}.</source>
        <translation>有改动并已重新读取的文件：{count:,}。</translation>
    </message>
    <message>
        <source>Choose a folder to sort into. Nothing changes until you confirm.</source>
        <translation>请选择目标文件夹。确认之前不会做任何改动。</translation>
    </message>
    <message>
        <source>Some files have just changed. Check the new preview.</source>
        <translation>有些文件刚刚被修改，请查看新的预览。</translation>
    </message>
    <message>
        <source>Where is the folder now?</source>
        <translation>该文件夹现在在哪里？</translation>
    </message>
    <message>
        <source>Undo the earlier sort into “{path}” instead?</source>
        <translation>要改为撤销更早那次整理（目标为“{path}”）吗？</translation>
    </message>
    <message>
        <source>&amp;Move files</source>
        <translation>移动文件(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Copy files</source>
        <translation>复制文件(&amp;C)</translation>
    </message>
    <message>
        <source>Unicode (UTF-8)</source>
        <translation>Unicode（UTF-8）</translation>
    </message>
    <message>
        <source>Simplified Chinese (GBK, GB18030)</source>
        <translation>简体中文（GBK、GB18030）</translation>
    </message>
    <message>
        <source>Traditional Chinese (Big5)</source>
        <translation>繁体中文（Big5）</translation>
    </message>
    <message>
        <source>Unicode (UTF-16)</source>
        <translation>Unicode（UTF-16）</translation>
    </message>
    <message>
        <source>Unicode (UTF-16, big-endian)</source>
        <translation>Unicode（UTF-16，大端序）</translation>
    </message>
    <message>
        <source>Western (Windows-1252)</source>
        <translation>西欧（Windows-1252）</translation>
    </message>
    <message>
        <source>Central European (Windows-1250)</source>
        <translation>中欧（Windows-1250）</translation>
    </message>
    <message>
        <source>Cyrillic (Windows-1251)</source>
        <translation>西里尔文（Windows-1251）</translation>
    </message>
    <message>
        <source>Japanese (Shift JIS)</source>
        <translation>日文（Shift JIS）</translation>
    </message>
    <message>
        <source>Korean (EUC-KR)</source>
        <translation>韩文（EUC-KR）</translation>
    </message>
    <message>
        <source>Automatic: {encoding}</source>
        <translation>自动：{encoding}</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>As many pages as a topic needs</source>
        <translation>够判断主题即止</translation>
    </message>
    <message>
        <source>The first page</source>
        <translation>只识别第一页</translation>
    </message>
    <message>
        <source>Every page (slow)</source>
        <translation>识别全部页面（较慢）</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>left out</source>
        <translation>已排除</translation>
    </message>
    <message>
        <source>No suffix</source>
        <translation>无扩展名</translation>
    </message>
    <message>
        <source>One document a file</source>
        <translation>每个文件算一篇文档</translation>
    </message>
    <message>
        <source>Otherwise each message, record or row of a mailbox, chat, bibliography or table is a document.</source>
        <translation>否则，邮箱、聊天记录、文献题录或表格中的每条消息、记录或每一行各算一篇文档。</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Subfolder</source>
        <translation>子文件夹</translation>
    </message>
    <message>
        <source>Subfolder names are known classes</source>
        <translation>以子文件夹名作为已知类别</translation>
    </message>
    <message>
        <source>Known classes only score the result. They never steer it.</source>
        <translation>已知类别只用于评分，不影响聚类结果。</translation>
    </message>
    <message>
        <source>Encoding of text files</source>
        <translation>文本文件的编码</translation>
    </message>
    <message>
        <source>Text recognition in scans</source>
        <translation>扫描件文字识别</translation>
    </message>
    <message>
        <source>The first {count} pages</source>
        <translation>前 {count} 页</translation>
    </message>
    <message>
        <source>Read as: {encodings}</source>
        <translation>读取时所用编码：{encodings}</translation>
    </message>
    <message>
        <source>Skipped files…</source>
        <translation>跳过的文件…</translation>
    </message>
    <message>
        <source>Word lists…</source>
        <translation>词表…</translation>
    </message>
    <message>
        <source>Read again and run</source>
        <translation>重新读取并运行</translation>
    </message>
    <message>
        <source>Open a folder or a table to see what is read from it.</source>
        <translation>打开文件夹或表格后，这里会显示读取到的内容。</translation>
    </message>
    <message>
        <source>A matrix of term counts is read as it is.</source>
        <translation>词频矩阵按原样读取。</translation>
    </message>
    <message>
        <source>The original files are not here. The project holds their texts, so all else works.</source>
        <translation>找不到原文件。项目中存有它们的文本，其他功能不受影响。</translation>
    </message>
    <message>
        <source>These documents come from several tables. Open one of them to choose its columns anew.</source>
        <translation>这些文档来自多个表格。如需重新选择列，请单独打开其中一个。</translation>
    </message>
    <message>
        <source>Documents: {count:,}</source>
        <translation>文档：{count:,}</translation>
    </message>
    <message>
        <source>{language}: {count:,}</source>
        <translation>{language}：{count:,}</translation>
    </message>
    <message>
        <source>Blank: {count:,}</source>
        <translation>空白：{count:,}</translation>
    </message>
    <message>
        <source>Repeated: {count:,}</source>
        <translation>重复：{count:,}</translation>
    </message>
    <message>
        <source>Skipped: {count:,}</source>
        <translation>跳过：{count:,}</translation>
    </message>
    <message>
        <source>Known classes: {classes}</source>
        <translation>已知类别：{classes}</translation>
    </message>
    <message>
        <source>Skipped files</source>
        <translation>跳过的文件</translation>
    </message>
    <message>
        <source>What to do</source>
        <translation>处理办法</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>编码</translation>
    </message>
    <message>
        <source>Read again</source>
        <translation>重新读取</translation>
    </message>
    <message>
        <source>Encoding of the garbled files selected</source>
        <translation>所选乱码文件的编码</translation>
    </message>
    <message>
        <source>Copy list</source>
        <translation>复制列表</translation>
    </message>
    <message>
        <source>Show in folder</source>
        <translation>在文件夹中显示</translation>
    </message>
    <message>
        <source>Files not read: {count:,}</source>
        <translation>{count:,} 个文件未能读取</translation>
    </message>
    <message>
        <source>Sheet</source>
        <translation>工作表</translation>
    </message>
    <message>
        <source>ID column</source>
        <translation>编号列</translation>
    </message>
    <message>
        <source>Known classes</source>
        <translation>已知类别</translation>
    </message>
    <message>
        <source>Codes already given</source>
        <translation>已有编码</translation>
    </message>
    <message>
        <source>Rows without a code are coded like those that have one.</source>
        <translation>没有编码的行将参照已编码的行进行编码。</translation>
    </message>
    <message>
        <source>Only some rows</source>
        <translation>筛选行</translation>
    </message>
    <message>
        <source>With the value</source>
        <translation>取值为</translation>
    </message>
    <message>
        <source>Each column is a question</source>
        <translation>每列是一道题</translation>
    </message>
    <message>
        <source>Each is analysed by itself. Otherwise a row&apos;s texts are joined.</source>
        <translation>各列分别分析；否则同一行的文本会合在一起。</translation>
    </message>
    <message>
        <source>Header row</source>
        <translation>标题行</translation>
    </message>
    <message>
        <source>Text columns</source>
        <translation>文本列</translation>
    </message>
    <message>
        <source>The first rows</source>
        <translation>前几行</translation>
    </message>
    <message>
        <source>Reading the first rows…</source>
        <translation>正在读取前几行…</translation>
    </message>
    <message>
        <source>Tick at least one text column.</source>
        <translation>请至少勾选一个文本列。</translation>
    </message>
    <message>
        <source>The file is no longer a table.</source>
        <translation>该文件已不再是表格。</translation>
    </message>
    <message>
        <source>Row number</source>
        <translation>行号</translation>
    </message>
    <message>
        <source>All rows</source>
        <translation>全部行</translation>
    </message>
    <message>
        <source>ID: {name}</source>
        <translation>编号：{name}</translation>
    </message>
    <message>
        <source>Text: {name}</source>
        <translation>文本：{name}</translation>
    </message>
    <message>
        <source>Codes: {name}</source>
        <translation>编码：{name}</translation>
    </message>
    <message>
        <source>Class: {name}</source>
        <translation>类别：{name}</translation>
    </message>
    <message>
        <source>One word or phrase a line</source>
        <translation>每行一个词或短语</translation>
    </message>
    <message>
        <source>Add from file…</source>
        <translation>从文件添加…</translation>
    </message>
    <message>
        <source>Text files</source>
        <translation>文本文件</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>所有文件</translation>
    </message>
    <message>
        <source>User words and stop words</source>
        <translation>自定义词和停用词</translation>
    </message>
    <message>
        <source>User words</source>
        <translation>自定义词</translation>
    </message>
    <message>
        <source>Names and phrases that stay whole.</source>
        <translation>保持完整、不被切分的名称和短语。</translation>
    </message>
    <message>
        <source>Stop words</source>
        <translation>停用词</translation>
    </message>
    <message>
        <source>Words to ignore, beside the usual ones.</source>
        <translation>除常用停用词外，还要忽略的词。</translation>
    </message>
    <message>
        <source>Document</source>
        <translation>文档</translation>
    </message>
    <message>
        <source>Next with a listed word</source>
        <translation>下一篇用到词表的</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Words without the lists</source>
        <translation>不用词表时的分词</translation>
    </message>
    <message>
        <source>Words with the lists</source>
        <translation>使用词表后的分词</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览</translation>
    </message>
    <message>
        <source>The word lists take effect at the next run.</source>
        <translation>词表将在下次运行时生效。</translation>
    </message>
    <message>
        <source>Open some documents to see what the lists do to them.</source>
        <translation>打开文档后，即可预览词表的效果。</translation>
    </message>
    <message>
        <source>None was found.</source>
        <translation>未找到。</translation>
    </message>
    <message>
        <source>Opens the Leiju window.</source>
        <translation>打开类聚窗口。</translation>
    </message>
    <message>
        <source>a folder, a table, files or a project</source>
        <translation>文件夹、表格、文件或项目</translation>
    </message>
    <message>
        <source>Open folder…</source>
        <translation>打开文件夹…</translation>
    </message>
    <message>
        <source>Open table or files…</source>
        <translation>打开表格或文件…</translation>
    </message>
    <message>
        <source>Open project…</source>
        <translation>打开项目…</translation>
    </message>
    <message>
        <source>Sample reviews</source>
        <translation>示例评价</translation>
    </message>
    <message>
        <source>Sample folder</source>
        <translation>示例文件夹</translation>
    </message>
    <message>
        <source>Recent projects</source>
        <translation>最近的项目</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>Same as the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>外观</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>Open folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Open table or files</source>
        <translation>打开表格或文件</translation>
    </message>
    <message>
        <source>Open project</source>
        <translation>打开项目</translation>
    </message>
    <message>
        <source>Leiju project (*.leiju)</source>
        <translation>类聚项目 (*.leiju)</translation>
    </message>
    <message>
        <source>Known class</source>
        <translation>已知类别</translation>
    </message>
    <message>
        <source>(other)</source>
        <translation>（其他）</translation>
    </message>
    <message>
        <source>One document&apos;s text</source>
        <translation>一篇文档的原文</translation>
    </message>
    <message>
        <source>Its terms and weights</source>
        <translation>它的特征词及权重</translation>
    </message>
    <message>
        <source>Best</source>
        <translation>最优</translation>
    </message>
    <message>
        <source>Individuals</source>
        <translation>各个体</translation>
    </message>
    <message>
        <source>Earlier runs</source>
        <translation>之前的运行</translation>
    </message>
    <message>
        <source>Hand-over to {phase}</source>
        <translation>转入 {phase}</translation>
    </message>
    <message>
        <source>A figure is saved as .png, .svg or .pdf, not as “{name}”.</source>
        <translation>图表只能保存为 .png、.svg 或 .pdf，不能保存为“{name}”。</translation>
    </message>
    <message>
        <source>PNG picture (*.png)</source>
        <translation>PNG 图片 (*.png)</translation>
    </message>
    <message>
        <source>SVG drawing (*.svg)</source>
        <translation>SVG 矢量图 (*.svg)</translation>
    </message>
    <message>
        <source>PDF drawing (*.pdf)</source>
        <translation>PDF 矢量图 (*.pdf)</translation>
    </message>
    <message>
        <source>Save figure</source>
        <translation>保存图表</translation>
    </message>
    <message>
        <source>Topics of the best answer</source>
        <translation>最优解的主题</translation>
    </message>
    <message>
        <source>Topics</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Topics, with each unit&apos;s keyword and documents</source>
        <translation>主题及各神经元的关键词、文档数</translation>
    </message>
    <message>
        <source>U-matrix</source>
        <translation>U 矩阵</translation>
    </message>
    <message>
        <source>Each unit&apos;s mean distance to its neighbours: a ridge is a border</source>
        <translation>各神经元与邻居的平均距离：深色的脊即边界</translation>
    </message>
    <message>
        <source>Hits</source>
        <translation>命中数</translation>
    </message>
    <message>
        <source>Documents in each unit</source>
        <translation>各神经元的文档数</translation>
    </message>
    <message>
        <source>Component plane</source>
        <translation>分量平面</translation>
    </message>
    <message>
        <source>Mean weight of “{term}” in each unit</source>
        <translation>“{term}”在各神经元中的平均权重</translation>
    </message>
    <message>
        <source>Kohonen map</source>
        <translation>Kohonen 网络</translation>
    </message>
    <message>
        <source>Click a unit to list its documents. Scroll to zoom.</source>
        <translation>单击神经元可列出其文档，滚动滚轮可缩放。</translation>
    </message>
    <message>
        <source>Colour by</source>
        <translation>着色依据</translation>
    </message>
    <message>
        <source>Type a word, or click a unit</source>
        <translation>输入一个词，或点击某个神经元</translation>
    </message>
    <message>
        <source>Term</source>
        <translation>特征词</translation>
    </message>
    <message>
        <source>Quantisation error</source>
        <translation>量化误差</translation>
    </message>
    <message>
        <source>Topographic error</source>
        <translation>拓扑误差</translation>
    </message>
    <message>
        <source>The share of the documents whose two nearest units are not neighbours.</source>
        <translation>最近的两个神经元互不相邻的文档所占的比例。</translation>
    </message>
    <message>
        <source>Choose the Kohonen method and press Run to watch a map organise itself.</source>
        <translation>选择“Kohonen 网络”方法并单击“运行”，即可观看网络的自组织过程。</translation>
    </message>
    <message>
        <source>Epoch {epoch} of {last}</source>
        <translation>第 {epoch} 轮，共 {last} 轮</translation>
    </message>
    <message>
        <source>Quantisation error {error:.3f}, topographic error {share:.1%}</source>
        <translation>量化误差 {error:.3f}，拓扑误差 {share:.1%}</translation>
    </message>
    <message>
        <source>“{term}” is not among the terms.</source>
        <translation>特征词中没有“{term}”。</translation>
    </message>
    <message>
        <source>Unit {number} {keyword}</source>
        <translation>神经元 {number} {keyword}</translation>
    </message>
    <message>
        <source>A unit&apos;s documents can be listed once the run has finished.</source>
        <translation>运行结束后才能列出神经元中的文档。</translation>
    </message>
    <message>
        <source>Number of topics</source>
        <translation>主题数</translation>
    </message>
    <message>
        <source>How well each number of topics fits</source>
        <translation>各主题数的契合程度</translation>
    </message>
    <message>
        <source>How well each number of topics fits. The star is the suggested number.</source>
        <translation>各主题数的契合程度，星号为建议值。</translation>
    </message>
    <message>
        <source>Fewer</source>
        <translation>更少</translation>
    </message>
    <message>
        <source>Suggested</source>
        <translation>建议值</translation>
    </message>
    <message>
        <source>Once there are topics, you can ask for fewer or more here.</source>
        <translation>得到主题后，可在这里增减主题数。</translation>
    </message>
    <message>
        <source>Arranging the topics…</source>
        <translation>正在构建主题层次…</translation>
    </message>
    <message>
        <source>Topics: {count}</source>
        <translation>{count} 个主题</translation>
    </message>
    <message>
        <source>Lasso</source>
        <translation>套索</translation>
    </message>
    <message>
        <source>Draw round documents to select them. Holding Shift does the same.</source>
        <translation>圈出文档即可选中，也可按住 Shift 拖动。</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>Redraw</source>
        <translation>重画</translation>
    </message>
    <message>
        <source>Draw the map afresh, with added documents placed like the others.</source>
        <translation>重新绘制分布图，后来添加的文档也一并重新排布。</translation>
    </message>
    <message>
        <source>The map appears here once there are topics.</source>
        <translation>得到主题后，这里会显示分布图。</translation>
    </message>
    <message>
        <source>Drawing the map…</source>
        <translation>正在绘制分布图…</translation>
    </message>
    <message>
        <source>The map was stopped. Open this tab again to draw it.</source>
        <translation>绘制已停止。再次打开此标签页即可重新绘制。</translation>
    </message>
    <message>
        <source>Documents selected: {count:,}</source>
        <translation>已选中 {count:,} 篇文档</translation>
    </message>
    <message>
        <source>Map</source>
        <translation>分布图</translation>
    </message>
    <message>
        <source>Arrow keys move the map, + and - zoom, and 0 shows all of it.</source>
        <translation>方向键平移，+ 和 - 缩放，0 显示全图。</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>回放</translation>
    </message>
    <message>
        <source>Fitness (lower is better)</source>
        <translation>适应度（越低越好）</translation>
    </message>
    <message>
        <source>Diversity</source>
        <translation>多样性</translation>
    </message>
    <message>
        <source>How often an individual parts two documents that the best answer keeps together.</source>
        <translation>最优解分在一起的两篇文档，被其他个体分开的频率。</translation>
    </message>
    <message>
        <source>Preparing the search…</source>
        <translation>正在准备寻优…</translation>
    </message>
    <message>
        <source>Press Run to watch the search.</source>
        <translation>单击“运行”即可观看寻优过程。</translation>
    </message>
    <message>
        <source>Iteration {iteration:,} of {last:,}</source>
        <translation>第 {iteration:,} / {last:,} 次迭代</translation>
    </message>
    <message>
        <source>Clone</source>
        <translation>克隆体</translation>
    </message>
    <message>
        <source>Delta</source>
        <translation>δ 狼</translation>
    </message>
    <message>
        <source>Beta</source>
        <translation>β 狼</translation>
    </message>
    <message>
        <source>Alpha</source>
        <translation>α 狼</translation>
    </message>
    <message>
        <source>Positions</source>
        <translation>个体位置</translation>
    </message>
    <message>
        <source>Find a term</source>
        <translation>查找特征词</translation>
    </message>
    <message>
        <source>Scores of the kept terms</source>
        <translation>保留特征词的得分</translation>
    </message>
    <message>
        <source>Kept terms</source>
        <translation>保留的特征词</translation>
    </message>
    <message>
        <source>Double-click a term to list the documents that hold it.</source>
        <translation>双击特征词可列出包含它的文档。</translation>
    </message>
    <message>
        <source>The kept terms appear here after a run.</source>
        <translation>运行后，这里会显示保留的特征词。</translation>
    </message>
    <message>
        <source>Distinct texts</source>
        <translation>文档频数</translation>
    </message>
    <message>
        <source>To keep fewer terms, choose a term selector in Settings.</source>
        <translation>要减少特征词，请在“设置”中选一种特征选择方法。</translation>
    </message>
    <message>
        <source>Term score</source>
        <translation>得分</translation>
    </message>
    <message>
        <source>The selector “{selector}” kept these terms.</source>
        <translation>这些特征词由“{selector}”选出。</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>排名</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>The matrix has {rows:,} distinct texts × {terms:,} terms.</source>
        <translation>矩阵为 {rows:,} 篇不同文本 × {terms:,} 个特征词。</translation>
    </message>
    <message>
        <source>The matrix has {rows:,} distinct texts × {terms:,} terms, reduced to {dimensions} dimensions.</source>
        <translation>矩阵为 {rows:,} 篇不同文本 × {terms:,} 个特征词，降至 {dimensions} 维。</translation>
    </message>
    <message>
        <source>Topic hierarchy</source>
        <translation>主题层次</translation>
    </message>
    <message>
        <source>“{name}” holds a codebook and no documents. Choose the documents to code with it.</source>
        <translation>“{name}”只含编码表，不含文档。请选择要用它编码的文档。</translation>
    </message>
    <message>
        <source>Table or files…</source>
        <translation>表格或文件…</translation>
    </message>
    <message>
        <source>Folder…</source>
        <translation>文件夹…</translation>
    </message>
    <message>
        <source>Documents to code</source>
        <translation>要编码的文档</translation>
    </message>
    <message>
        <source>Find new topics in these documents, or add them to the topics that are open?</source>
        <translation>要在这些文档中重新发现主题，还是把它们添加到当前的主题中？</translation>
    </message>
    <message>
        <source>Find new topics</source>
        <translation>重新发现主题</translation>
    </message>
    <message>
        <source>Add them</source>
        <translation>添加到当前主题</translation>
    </message>
    <message>
        <source>“{name}” has no column “{column}”. Which one holds these answers?</source>
        <translation>“{name}”中没有“{column}”列。这些回答在哪一列？</translation>
    </message>
    <message>
        <source>Saved a copy with the codebook and none of the texts.</source>
        <translation>已保存副本，其中只有编码表，不含任何原文。</translation>
    </message>
    <message>
        <source>codebook</source>
        <translation>编码表</translation>
    </message>
    <message>
        <source>Saved. From now on, each change is saved as you make it.</source>
        <translation>已保存。此后的每次修改都会自动保存。</translation>
    </message>
    <message>
        <source>Saved. The other program&apos;s version is kept as “{name}”.</source>
        <translation>已保存。其他程序写入的版本已另存为“{name}”。</translation>
    </message>
    <message>
        <source>Files are still being written. Stop that?</source>
        <translation>文件还在写入。要停止吗？</translation>
    </message>
    <message>
        <source>Your work on these topics is not saved in a project. Save it first?</source>
        <translation>当前工作尚未保存为项目。要先保存吗？</translation>
    </message>
    <message>
        <source>Without it, this window can no longer undo the sort into “{path}”.</source>
        <translation>若不保存，本窗口将无法再撤销整理到“{path}”的操作。</translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>保存…</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>Delete this unsaved work for good?</source>
        <translation>要永久删除这份未保存的工作吗？</translation>
    </message>
    <message>
        <source>Tables</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Codebooks and projects</source>
        <translation>编码表和项目</translation>
    </message>
    <message>
        <source>Choose a codebook</source>
        <translation>选择编码表</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>运行(&amp;R)</translation>
    </message>
    <message>
        <source>Auto</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>The number of topics. Step down to Auto, or type 0, to let Leiju choose.</source>
        <translation>主题数。调到“自动”或输入 0，则由类聚决定。</translation>
    </message>
    <message>
        <source>Each point</source>
        <translation>逐条观点</translation>
    </message>
    <message>
        <source>Whole documents</source>
        <translation>整篇文档</translation>
    </message>
    <message>
        <source>For feedback: each point in an answer gets a topic and a tone.</source>
        <translation>适合反馈意见：回答中的每个观点各有主题和褒贬。</translation>
    </message>
    <message>
        <source>For articles and files: each document gets one topic.</source>
        <translation>适合文章和文件：每篇文档归入一个主题。</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>单步</translation>
    </message>
    <message>
        <source>Skip the rest</source>
        <translation>跳过其余</translation>
    </message>
    <message>
        <source>Load a method file…</source>
        <translation>载入方法文件…</translation>
    </message>
    <message>
        <source>Settings…</source>
        <translation>设置…</translation>
    </message>
    <message>
        <source>“{name}” is a program, and loading it runs it. Load it only if you trust it.</source>
        <translation>“{name}”是一个程序，载入即会运行。请只载入你信任的文件。</translation>
    </message>
    <message>
        <source>Load a method file</source>
        <translation>载入方法文件</translation>
    </message>
    <message>
        <source>Python file (*.py)</source>
        <translation>Python 文件 (*.py)</translation>
    </message>
    <message>
        <source>Load</source>
        <translation>载入</translation>
    </message>
    <message>
        <source>Like gathers with like.</source>
        <translation>物以类聚。</translation>
    </message>
    <message>
        <source>Papers to cite</source>
        <translation>参考文献</translation>
    </message>
    <message>
        <source>Free software under the MIT licence. It uses Qt, under the GNU LGPL version 3.</source>
        <translation>本程序是采用 MIT 许可证的自由软件，所用的 Qt 采用 GNU LGPL 第 3 版许可证。</translation>
    </message>
    <message>
        <source>If you publish results from one of these methods, please cite its paper.</source>
        <translation>如果发表的成果用到了其中的方法，请引用相应论文。</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>后退</translation>
    </message>
    <message>
        <source>User words and stop words…</source>
        <translation>自定义词和停用词…</translation>
    </message>
    <message>
        <source>Words and vectors</source>
        <translation>分词与向量</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>寻优</translation>
    </message>
    <message>
        <source>File and text</source>
        <translation>文件与正文</translation>
    </message>
    <message>
        <source>by hand</source>
        <translation>手动</translation>
    </message>
    <message>
        <source>Confidence</source>
        <translation>置信度</translation>
    </message>
    <message>
        <source>ID</source>
        <translation>编号</translation>
    </message>
    <message>
        <source>Copies</source>
        <translation>重复文档</translation>
    </message>
    <message>
        <source>Copies, side by side</source>
        <translation>重复文档（相邻排列）</translation>
    </message>
    <message>
        <source>Every document</source>
        <translation>全部文档</translation>
    </message>
    <message>
        <source>Corrected by hand</source>
        <translation>手动修正过的</translation>
    </message>
    <message>
        <source>With several topics</source>
        <translation>有多个主题的</translation>
    </message>
    <message>
        <source>Misfits</source>
        <translation>离群文档</translation>
    </message>
    <message>
        <source>Documents</source>
        <translation>文档</translation>
    </message>
    <message>
        <source>Which documents to list</source>
        <translation>要列出的文档</translation>
    </message>
    <message>
        <source>Make a topic of these</source>
        <translation>用这些文档新建主题</translation>
    </message>
    <message>
        <source>The documents are listed here once topics are found.</source>
        <translation>得到主题后，这里会列出文档。</translation>
    </message>
    <message>
        <source>Sorting…</source>
        <translation>正在排序…</translation>
    </message>
    <message>
        <source>No document matches. Choose another topic, or change the filter.</source>
        <translation>没有符合条件的文档。请换一个主题，或更改筛选。</translation>
    </message>
    <message>
        <source>, </source>
        <translation>、</translation>
    </message>
    <message>
        <source>{name}: {count:,} of {total:,}</source>
        <translation>{name}：{count:,} 篇，共 {total:,} 篇</translation>
    </message>
    <message>
        <source>{count:,} of {total:,} documents</source>
        <translation>{count:,} 篇，共 {total:,} 篇</translation>
    </message>
    <message>
        <source>Find in the text</source>
        <translation>在文本中查找</translation>
    </message>
    <message>
        <source>All words must occur. Use OR, NOT, &quot;exact phrase&quot;, star* and file:name.</source>
        <translation>须包含所有词。可用 OR、NOT、&quot;完整短语&quot;、通配符 * 和 file:文件名。</translation>
    </message>
    <message>
        <source>By meaning</source>
        <translation>按语义</translation>
    </message>
    <message>
        <source>Also finds what says the same in other words.</source>
        <translation>用词不同、意思相近的也一并找出。</translation>
    </message>
    <message>
        <source>Question</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Any tone</source>
        <translation>不限褒贬</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>筛选</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>清除</translation>
    </message>
    <message>
        <source>Make this search a topic</source>
        <translation>把这次搜索建为主题</translation>
    </message>
    <message>
        <source>All questions</source>
        <translation>全部问题</translation>
    </message>
    <message>
        <source>Remove this filter</source>
        <translation>取消此项筛选</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>Type to find a value</source>
        <translation>输入文字查找取值</translation>
    </message>
    <message>
        <source>From date</source>
        <translation>起始日期</translation>
    </message>
    <message>
        <source>To date</source>
        <translation>截止日期</translation>
    </message>
    <message>
        <source>(blank)</source>
        <translation>（空白）</translation>
    </message>
    <message>
        <source>high</source>
        <translation>高</translation>
    </message>
    <message>
        <source>medium</source>
        <translation>中</translation>
    </message>
    <message>
        <source>low</source>
        <translation>低</translation>
    </message>
    <message>
        <source>Added documents that fit no topic: {count:,}.</source>
        <translation>新增文档中有 {count:,} 篇不适合任何主题。</translation>
    </message>
    <message>
        <source>List them</source>
        <translation>查看</translation>
    </message>
    <message>
        <source>Other columns hold free text too: {names}.</source>
        <translation>还有其他列也是开放式文本：{names}。</translation>
    </message>
    <message>
        <source>Code them as further questions</source>
        <translation>作为其他问题一并编码</translation>
    </message>
    <message>
        <source>“{one}” and “{other}” may be the same subject in two languages.</source>
        <translation>“{one}”和“{other}”可能是同一个主题，只是语言不同。</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>概览</translation>
    </message>
    <message>
        <source>{name}, documents: {count:,}</source>
        <translation>{name}，{count:,} 篇文档</translation>
    </message>
    <message>
        <source>Finding the topics…</source>
        <translation>正在查找主题…</translation>
    </message>
    <message>
        <source>Press Run to find topics.</source>
        <translation>单击“运行”即可发现主题。</translation>
    </message>
    <message>
        <source>{documents:,} documents · {topics} topics in {themes} themes</source>
        <translation>{documents:,} 篇文档 · {themes} 个大类，{topics} 个主题</translation>
    </message>
    <message>
        <source>{documents:,} documents · {topics} topics</source>
        <translation>{documents:,} 篇文档 · {topics} 个主题</translation>
    </message>
    <message>
        <source>Overall tone</source>
        <translation>总体褒贬</translation>
    </message>
    <message>
        <source>Each point in an answer was coded, so an answer may count under several topics.</source>
        <translation>回答中的每个观点都单独编码，因此一条回答可能计入多个主题。</translation>
    </message>
    <message>
        <source>Attributes</source>
        <translation>属性</translation>
    </message>
    <message>
        <source>Page {page} of {total}</source>
        <translation>第 {page} 页，共 {total} 页</translation>
    </message>
    <message>
        <source>Show the text before</source>
        <translation>显示前面的内容</translation>
    </message>
    <message>
        <source>Read on</source>
        <translation>继续阅读</translation>
    </message>
    <message>
        <source>by its rule</source>
        <translation>按规则</translation>
    </message>
    <message>
        <source>Confidence: {word}</source>
        <translation>把握：{word}</translation>
    </message>
    <message>
        <source>No topic: {reason}</source>
        <translation>无主题：{reason}</translation>
    </message>
    <message>
        <source>Next best: {topic}</source>
        <translation>备选主题：{topic}</translation>
    </message>
    <message>
        <source>Here because of: {words}</source>
        <translation>归类依据：{words}</translation>
    </message>
    <message>
        <source>Copies and near copies: {count:,}</source>
        <translation>{count:,} 篇重复或近似重复的文档</translation>
    </message>
    <message>
        <source>Similar documents</source>
        <translation>相似文档</translation>
    </message>
    <message>
        <source>These documents are in no topic. They are still counted and exported, and can be moved to one.</source>
        <translation>这些文档不属于任何主题，但仍会计数和导出，也可以移到某个主题中。</translation>
    </message>
    <message>
        <source>Copies and near copies</source>
        <translation>重复及近似重复的文档</translation>
    </message>
    <message>
        <source>Files skipped</source>
        <translation>跳过的文件</translation>
    </message>
    <message>
        <source>Select a topic for its summary, or a document to read it.</source>
        <translation>选中主题可查看概要，选中文档可阅读全文。</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>{count:,} of {total:,} documents ({share})</source>
        <translation>{total:,} 篇中有 {count:,} 篇（{share}）</translation>
    </message>
    <message>
        <source>Rule: {rule}</source>
        <translation>规则：{rule}</translation>
    </message>
    <message>
        <source>Typical quotes</source>
        <translation>典型原话</translation>
    </message>
    <message>
        <source>Complaints</source>
        <translation>差评</translation>
    </message>
    <message>
        <source>Praise</source>
        <translation>好评</translation>
    </message>
    <message>
        <source>Click to correct this passage&apos;s topic or tone.</source>
        <translation>点击可修正这个片段的主题或褒贬。</translation>
    </message>
    <message>
        <source>Change tone</source>
        <translation>更改褒贬</translation>
    </message>
    <message>
        <source>Remove topic</source>
        <translation>去掉主题</translation>
    </message>
    <message>
        <source>Reader</source>
        <translation>阅读</translation>
    </message>
    <message>
        <source>Select a topic or a document to read it here.</source>
        <translation>选中主题或文档，即可在这里阅读。</translation>
    </message>
    <message>
        <source>Next (Ctrl+Enter)</source>
        <translation>下一条（Ctrl+Enter）</translation>
    </message>
    <message>
        <source>Skip</source>
        <translation>跳过</translation>
    </message>
    <message>
        <source>Tick every topic that this text speaks of, or none. Leiju&apos;s own choice is hidden.</source>
        <translation>勾选这段文字谈到的所有主题，没有就不勾。类聚的判断已隐藏。</translation>
    </message>
    <message>
        <source>Once there are topics, you can check them against your own coding here.</source>
        <translation>有了主题后，可以在这里用你自己的编码来检验。</translation>
    </message>
    <message>
        <source>The sample is random, whatever the filter, and Leiju does not learn from it.</source>
        <translation>样本从全部文档中随机抽取，不受筛选影响，类聚也不从中学习。</translation>
    </message>
    <message>
        <source>How well does Leiju agree with you?</source>
        <translation>类聚和你的判断有多一致？</translation>
    </message>
    <message>
        <source>Agreement: {share:.0%}</source>
        <translation>一致率：{share:.0%}</translation>
    </message>
    <message>
        <source>95% interval: {low:.0%} to {high:.0%}. Documents checked: {n_documents}.</source>
        <translation>95% 置信区间：{low:.0%} 至 {high:.0%}。已检验 {n_documents} 篇。</translation>
    </message>
    <message>
        <source>Check at least {count} for a useful figure.</source>
        <translation>至少检验 {count} 篇，结果才有参考价值。</translation>
    </message>
    <message>
        <source>Every document has been checked or corrected.</source>
        <translation>所有文档都已检验或修正。</translation>
    </message>
    <message>
        <source>Your topics: {names}</source>
        <translation>你选的主题：{names}</translation>
    </message>
    <message>
        <source>Review queue</source>
        <translation>复核队列</translation>
    </message>
    <message>
        <source>decided</source>
        <translation>已决定</translation>
    </message>
    <message>
        <source>What to review</source>
        <translation>复核内容</translation>
    </message>
    <message>
        <source>Doubtful</source>
        <translation>存疑</translation>
    </message>
    <message>
        <source>Candidates</source>
        <translation>候选</translation>
    </message>
    <message>
        <source>Doubtful documents are listed here once topics are found.</source>
        <translation>得到主题后，这里会列出存疑的文档。</translation>
    </message>
    <message>
        <source>Nothing is left to review here.</source>
        <translation>没有需要复核的文档了。</translation>
    </message>
    <message>
        <source>Select one topic on the left, or type the name of a new one below the topics.</source>
        <translation>请在左侧选择一个主题，或在主题列表下方输入新主题的名称。</translation>
    </message>
    <message>
        <source>Nothing is like this topic yet. Describe it, or move a few documents to it.</source>
        <translation>还没有与这个主题相近的内容。请写一段说明，或先移入几篇文档。</translation>
    </message>
    <message>
        <source>Yes: {name}</source>
        <translation>是：{name}</translation>
    </message>
    <message>
        <source>Keep in {name}</source>
        <translation>留在“{name}”</translation>
    </message>
    <message>
        <source>No</source>
        <translation>不是</translation>
    </message>
    <message>
        <source>Move to {name}</source>
        <translation>移到“{name}”</translation>
    </message>
    <message>
        <source>Both topics</source>
        <translation>两者都是</translation>
    </message>
    <message>
        <source>Another topic…</source>
        <translation>其他主题…</translation>
    </message>
    <message>
        <source>These are most like the selected topic.</source>
        <translation>以下内容与所选主题最相近。</translation>
    </message>
    <message>
        <source>What teaches most comes first.</source>
        <translation>最有助于改进的排在最前。</translation>
    </message>
    <message>
        <source>Press a number key for each. Leiju learns from your decisions, and never overrides them.</source>
        <translation>按数字键逐条决定。类聚会从中学习，且不会改动你的决定。</translation>
    </message>
    <message>
        <source>Press a number key for each.</source>
        <translation>按数字键逐条决定。</translation>
    </message>
    <message>
        <source>Documents corrected or confirmed: {count:,}</source>
        <translation>已修正或确认 {count:,} 篇</translation>
    </message>
    <message>
        <source>Find the topics in your answers, reviews and documents.</source>
        <translation>找出问卷回答、评论和文档中的主题。</translation>
    </message>
    <message>
        <source>Open table</source>
        <translation>打开表格</translation>
    </message>
    <message>
        <source>Drop a folder, a spreadsheet or a project here</source>
        <translation>把文件夹、表格或项目拖到这里</translation>
    </message>
    <message>
        <source>Word, PDF, text, web pages, mail, Excel, CSV and more</source>
        <translation>支持 Word、PDF、文本、网页、邮件、Excel、CSV 等</translation>
    </message>
    <message>
        <source>Nothing leaves this computer, and your files stay as they are.</source>
        <translation>数据不会离开本机，原文件保持不变。</translation>
    </message>
    <message>
        <source>Or try it:</source>
        <translation>也可以先试试：</translation>
    </message>
    <message>
        <source>Leiju ended unexpectedly, but kept your unsaved work from {time}.</source>
        <translation>类聚上次意外退出，已保留你在 {time} 未保存的工作。</translation>
    </message>
    <message>
        <source>Recover</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>已暂停</translation>
    </message>
    <message>
        <source>Working…</source>
        <translation>正在处理…</translation>
    </message>
    <message>
        <source>{stage}, {done:,} of {total:,}</source>
        <translation>{stage}，{done:,} / {total:,}</translation>
    </message>
    <message>
        <source>{stage} (paused)</source>
        <translation>{stage}（已暂停）</translation>
    </message>
    <message>
        <source>{stage}, about {seconds} s left</source>
        <translation>{stage}，约剩 {seconds} 秒</translation>
    </message>
    <message>
        <source>{stage}, about {minutes} min left</source>
        <translation>{stage}，约剩 {minutes} 分钟</translation>
    </message>
    <message>
        <source>Stopped. The last result is kept.</source>
        <translation>已停止，保留了上次的结果。</translation>
    </message>
    <message>
        <source>Stopped.</source>
        <translation>已停止。</translation>
    </message>
    <message>
        <source>Compiling for this computer. This happens only once, and takes some seconds.</source>
        <translation>正在为本机编译，需要稍等片刻，仅此一次。</translation>
    </message>
    <message>
        <source>Files skipped: {count:,}</source>
        <translation>跳过了 {count:,} 个文件</translation>
    </message>
    <message>
        <source>All changes saved</source>
        <translation>所有修改均已保存</translation>
    </message>
    <message>
        <source>Not saved as a project</source>
        <translation>尚未保存为项目</translation>
    </message>
    <message>
        <source>Workspace</source>
        <translation>工作区</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Code</source>
        <translation>编码</translation>
    </message>
    <message>
        <source>Method</source>
        <translation>方法</translation>
    </message>
    <message>
        <source>Codebook</source>
        <translation>编码表</translation>
    </message>
    <message>
        <source>Order of the topics</source>
        <translation>主题的顺序</translation>
    </message>
    <message>
        <source>Type a name to add a topic</source>
        <translation>输入名称，新建主题</translation>
    </message>
    <message>
        <source>The topics will appear here.</source>
        <translation>主题将显示在这里。</translation>
    </message>
    <message>
        <source>All that pass the filter</source>
        <translation>筛选出的文档</translation>
    </message>
    <message>
        <source>Largest first</source>
        <translation>从多到少</translation>
    </message>
    <message>
        <source>By name</source>
        <translation>按名称</translation>
    </message>
    <message>
        <source>Most complaints</source>
        <translation>差评最多</translation>
    </message>
    <message>
        <source>Most praise</source>
        <translation>好评最多</translation>
    </message>
    <message>
        <source>Sub-topics</source>
        <translation>子主题</translation>
    </message>
    <message>
        <source>Central sentences</source>
        <translation>中心句</translation>
    </message>
    <message>
        <source>Find sub-topics</source>
        <translation>发现子主题</translation>
    </message>
    <message>
        <source>Select a topic or several documents, then find the sub-topics of their sentences.</source>
        <translation>选中一个主题或多篇文档，即可从它们的句子中发现子主题。</translation>
    </message>
    <message>
        <source>Finding sub-topics…</source>
        <translation>正在发现子主题…</translation>
    </message>
    <message>
        <source>Sub-topic</source>
        <translation>子主题</translation>
    </message>
    <message>
        <source>Sentences</source>
        <translation>句子数</translation>
    </message>
    <message>
        <source>Documents: {documents:,}, sentences: {sentences:,}</source>
        <translation>{documents:,} 篇文档，{sentences:,} 个句子</translation>
    </message>
    <message>
        <source>Sentence, most central first</source>
        <translation>句子（最具代表性的在前）</translation>
    </message>
    <message>
        <source>From</source>
        <translation>出处</translation>
    </message>
    <message>
        <source>Edited by hand</source>
        <translation>已手动修改</translation>
    </message>
    <message>
        <source>Views</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Fewer or more</source>
        <translation>增减主题</translation>
    </message>
    <message>
        <source>Live search</source>
        <translation>寻优过程</translation>
    </message>
    <message>
        <source>Kohonen</source>
        <translation>Kohonen</translation>
    </message>
    <message>
        <source>Terms</source>
        <translation>特征词</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Breakdown</source>
        <translation>交叉分析</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>复核</translation>
    </message>
    <message>
        <source>Blind check</source>
        <translation>盲检</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>数据源</translation>
    </message>
    <message>
        <source>Topics workspace</source>
        <translation>主题工作区</translation>
    </message>
    <message>
        <source>Methods workspace</source>
        <translation>方法工作区</translation>
    </message>
    <message>
        <source>Topic list</source>
        <translation>主题列表</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件数</translation>
    </message>
    <message>
        <source>How it works</source>
        <translation>工作原理</translation>
    </message>
    <message>
        <source>Hide</source>
        <translation>收起</translation>
    </message>
    <message>
        <source>Best {fitness:.6g} after {evaluations:,} evaluations</source>
        <translation>最优值 {fitness:.6g}，已评估 {evaluations:,} 次</translation>
    </message>
    <message>
        <source>New topic “{name}”</source>
        <translation>新建主题“{name}”</translation>
    </message>
    <message>
        <source>“{path}” could not be written because the disk is full. Free some space and try again.</source>
        <translation>磁盘已满，无法写入“{path}”。请腾出空间后重试。</translation>
    </message>
    <message>
        <source>“{path}” could not be written. It may be read-only, or open in another program.</source>
        <translation>无法写入“{path}”。它可能是只读的，或已在其他程序中打开。</translation>
    </message>
    <message>
        <source>“{path}” could not be written: {cause}.</source>
        <translation>无法写入“{path}”：{cause}。</translation>
    </message>
    <message>
        <source>Best topics</source>
        <translation>最佳效果</translation>
    </message>
    <message>
        <source>As published</source>
        <translation>论文原版</translation>
    </message>
    <message>
        <source>on</source>
        <translation>开</translation>
    </message>
    <message>
        <source>off</source>
        <translation>关</translation>
    </message>
    <message>
        <source>{name} must be written like {example}, not “{given}”.</source>
        <translation>{name} 应写成 {example} 的形式，不能是“{given}”。</translation>
    </message>
    <message>
        <source>{name} must be a whole number from {low} to {high}, not “{given}”.</source>
        <translation>{name} 应为 {low} 到 {high} 之间的整数，不能是“{given}”。</translation>
    </message>
    <message>
        <source>{name} must be a number from {low} to {high}, not “{given}”.</source>
        <translation>{name} 应为 {low} 到 {high} 之间的数，不能是“{given}”。</translation>
    </message>
    <message>
        <source>{name} must be one of {choices}, not “{given}”.</source>
        <translation>{name} 应为 {choices} 之一，不能是“{given}”。</translation>
    </message>
    <message>
        <source>There is no setting “{name}” here; the settings are {known}.</source>
        <translation>这里没有“{name}”这项设置；可用的设置有 {known}。</translation>
    </message>
    <message>
        <source>Reading</source>
        <translation>正在读取</translation>
    </message>
    <message>
        <source>Finding words</source>
        <translation>正在分词</translation>
    </message>
    <message>
        <source>Comparing documents</source>
        <translation>正在比较文档</translation>
    </message>
    <message>
        <source>Searching</source>
        <translation>正在寻优</translation>
    </message>
    <message>
        <source>Naming topics</source>
        <translation>正在为主题命名</translation>
    </message>
    <message>
        <source>The table is too large for an Excel sheet. Save it as CSV.</source>
        <translation>表格超出了 Excel 工作表的容量，请保存为 CSV。</translation>
    </message>
    <message>
        <source>LEIJU_THREADS must be a whole number, not “{given}”.</source>
        <translation>LEIJU_THREADS 应为整数，而不是“{given}”。</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>尺寸</translation>
    </message>
    <message>
        <source>Label of x</source>
        <translation>横轴名称</translation>
    </message>
    <message>
        <source>Range of x</source>
        <translation>横轴范围</translation>
    </message>
    <message>
        <source>Logarithmic x</source>
        <translation>横轴取对数</translation>
    </message>
    <message>
        <source>Label of y</source>
        <translation>纵轴名称</translation>
    </message>
    <message>
        <source>Range of y</source>
        <translation>纵轴范围</translation>
    </message>
    <message>
        <source>Logarithmic y</source>
        <translation>纵轴取对数</translation>
    </message>
    <message>
        <source>A range is written like 0:100 or 90:, not “{given}”.</source>
        <translation>范围应写成 0:100 或 90: 这样的形式，而不是“{given}”。</translation>
    </message>
    <message>
        <source>find named topics in documents</source>
        <translation>从文档中发现主题并命名</translation>
    </message>
    <message>
        <source>show the text as it is read, and what was skipped</source>
        <translation>显示读取到的文本和跳过的文件</translation>
    </message>
    <message>
        <source>compare methods over repeated runs</source>
        <translation>通过多次运行对比各种方法</translation>
    </message>
    <message>
        <source>place new documents in a project&apos;s topics</source>
        <translation>把新文档归入项目已有的主题</translation>
    </message>
    <message>
        <source>write a project&apos;s tables and reports</source>
        <translation>导出项目的表格和报告</translation>
    </message>
    <message>
        <source>sort a project&apos;s files into folders</source>
        <translation>把项目的文件整理到文件夹</translation>
    </message>
    <message>
        <source>The disk is full. Free some space and try again.</source>
        <translation>磁盘已满。请释放一些空间后重试。</translation>
    </message>
    <message>
        <source>Finds named topics in Chinese and English documents.</source>
        <translation>从中英文文档中发现主题并命名。</translation>
    </message>
    <message>
        <source>make new topics of what fits none</source>
        <translation>用不适合任何主题的文档新建主题</translation>
    </message>
    <message>
        <source>Run this again with --group-misfits to make new topics of what fits none.</source>
        <translation>加上 --group-misfits 再运行一次，可用不适合任何主题的文档新建主题。</translation>
    </message>
    <message>
        <source>coding</source>
        <translation>编码</translation>
    </message>
    <message>
        <source>find sub-topics among the sentences</source>
        <translation>从句子中发现子主题</translation>
    </message>
    <message>
        <source>your own topics: a table with a column “name”, or a project</source>
        <translation>自己的主题：含“name”或“名称”列的表格，或一个项目</translation>
    </message>
    <message>
        <source>one codebook for all the questions</source>
        <translation>所有问题共用一份编码表</translation>
    </message>
    <message>
        <source>METHOD, or METHOD:TAG to enter one twice</source>
        <translation>METHOD；同一方法参加两次时写作 METHOD:TAG</translation>
    </message>
    <message>
        <source>a paper&apos;s experiment</source>
        <translation>某篇论文的实验</translation>
    </message>
    <message>
        <source>the plan of a saved experiment</source>
        <translation>沿用已保存实验的方案</translation>
    </message>
    <message>
        <source>the number of topics; by default, that of the known classes</source>
        <translation>主题数；默认为已知类别数</translation>
    </message>
    <message>
        <source>how many seeds each method gets; 10 by default</source>
        <translation>每种方法运行的次数（每次一个随机种子）；默认为 10</translation>
    </message>
    <message>
        <source>the first seed</source>
        <translation>起始随机种子</translation>
    </message>
    <message>
        <source>default, or paper for the methods as published</source>
        <translation>default；或 paper，即按论文原版运行</translation>
    </message>
    <message>
        <source>change a setting</source>
        <translation>修改一项设置</translation>
    </message>
    <message>
        <source>give every run this budget, local steps included</source>
        <translation>每次运行的评估预算，含局部优化</translation>
    </message>
    <message>
        <source>repeat everything for each value of a setting; several make a grid</source>
        <translation>对某项设置的每个取值各重复一遍；给出多项则组成网格</translation>
    </message>
    <message>
        <source>read all the inputs as one data set</source>
        <translation>把所有输入当作一个数据集读取</translation>
    </message>
    <message>
        <source>the score that ranks the methods</source>
        <translation>用于给方法排名的指标</translation>
    </message>
    <message>
        <source>do not add K-means and its restarts</source>
        <translation>不加入 K-means 及其多次重启</translation>
    </message>
    <message>
        <source>use this many documents, drawn evenly from the known classes</source>
        <translation>从各已知类别中均匀抽取这么多篇文档</translation>
    </message>
    <message>
        <source>use only the documents of these classes</source>
        <translation>只使用这些类别的文档</translation>
    </message>
    <message>
        <source>keep results here; the same command resumes</source>
        <translation>结果保存于此；再次执行同一命令可继续</translation>
    </message>
    <message>
        <source>with --out, also write labels, matrix, terms and centres</source>
        <translation>与 --out 同用，另写出标签、矩阵、特征词和中心</translation>
    </message>
    <message>
        <source>print the result as JSON</source>
        <translation>以 JSON 输出结果</translation>
    </message>
    <message>
        <source>--figure and --export-data need --out.</source>
        <translation>--figure 和 --export-data 需要与 --out 同用。</translation>
    </message>
    <message>
        <source>“{name}” is not among the methods compared.</source>
        <translation>“{name}”不在参与对比的方法之中。</translation>
    </message>
    <message>
        <source>a .leiju file</source>
        <translation>.leiju 文件</translation>
    </message>
    <message>
        <source>write the codebook, and what codes other documents with it, as a .leiju file</source>
        <translation>把编码表及给其他文档编码所需的内容写入一个 .leiju 文件</translation>
    </message>
    <message>
        <source>what to include</source>
        <translation>导出范围</translation>
    </message>
    <message>
        <source>only the mentions in this tone</source>
        <translation>只导出这种褒贬的提及</translation>
    </message>
    <message>
        <source>quote this document; repeatable</source>
        <translation>引用这份文档；可重复</translation>
    </message>
    <message>
        <source>do not quote this document; repeatable</source>
        <translation>不引用这份文档；可重复</translation>
    </message>
    <message>
        <source>No document has the ID “{id}”.</source>
        <translation>没有 ID 为“{id}”的文档。</translation>
    </message>
    <message>
        <source>a folder, zip, table, document or CLUTO matrix</source>
        <translation>文件夹、zip 压缩包、表格、文档或 CLUTO 矩阵</translation>
    </message>
    <message>
        <source>reading</source>
        <translation>读取</translation>
    </message>
    <message>
        <source>name or number of a column of text; repeatable</source>
        <translation>文本列的名称或序号；可重复指定</translation>
    </message>
    <message>
        <source>a column of text to analyse by itself; repeatable</source>
        <translation>单独分析的文本列；可重复指定</translation>
    </message>
    <message>
        <source>codes that people gave, joined by |; blank rows are to be coded</source>
        <translation>人工编码所在的列，多个编码用 | 连接；空白行待编码</translation>
    </message>
    <message>
        <source>the column of IDs; &quot;&quot; numbers the rows</source>
        <translation>编号列；&quot;&quot; 表示使用行号</translation>
    </message>
    <message>
        <source>the column of known classes, for scoring only; &quot;&quot; for none</source>
        <translation>已知类别列，仅用于评分；&quot;&quot; 表示没有</translation>
    </message>
    <message>
        <source>subfolders are known classes, for scoring only</source>
        <translation>以子文件夹作为已知类别，仅用于评分</translation>
    </message>
    <message>
        <source>the sheet of a workbook</source>
        <translation>工作簿中的工作表</translation>
    </message>
    <message>
        <source>the row that names the columns; 0 for none</source>
        <translation>列名所在的行；0 表示没有</translation>
    </message>
    <message>
        <source>the encoding of all text files, or of one</source>
        <translation>全部或某个文本文件的编码</translation>
    </message>
    <message>
        <source>recognise up to N pages of each scan; 0 for none (default: as many as a topic needs)</source>
        <translation>每份扫描件最多识别 N 页；0 表示不识别（默认：够判断主题即止）</translation>
    </message>
    <message>
        <source>do not split files into messages, records or rows</source>
        <translation>不把文件拆分为消息、记录或行</translation>
    </message>
    <message>
        <source>leave out a subfolder; repeatable</source>
        <translation>排除某个子文件夹；可重复指定</translation>
    </message>
    <message>
        <source>leave out a type of file; repeatable</source>
        <translation>排除某种文件类型；可重复指定</translation>
    </message>
    <message>
        <source>Give --question or --text-column, not both.</source>
        <translation>--question 与 --text-column 不能同时使用。</translation>
    </message>
    <message>
        <source>--labels-from-folders needs a folder; for a table use --label-column.</source>
        <translation>--labels-from-folders 只适用于文件夹；表格请用 --label-column。</translation>
    </message>
    <message>
        <source>Columns can be chosen only for a table that is opened by itself.</source>
        <translation>只有单独打开的表格才能选择列。</translation>
    </message>
    <message>
        <source>Header row: {header}. Text: {text}. ID: {id}. Known classes: {classes}.</source>
        <translation>标题行：{header}。文本：{text}。编号：{id}。已知类别：{classes}。</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>row number</source>
        <translation>行号</translation>
    </message>
    <message>
        <source>Sheet: {sheet}. {choices}</source>
        <translation>工作表：{sheet}。{choices}</translation>
    </message>
    <message>
        <source>settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>the number of topics</source>
        <translation>主题数</translation>
    </message>
    <message>
        <source>change one parameter; repeatable</source>
        <translation>修改一个参数；可重复指定</translation>
    </message>
    <message>
        <source>run this Python file, which declares a method or fitness of your own; repeatable</source>
        <translation>运行这个 Python 文件，其中声明了你自己的方法或适应度；可重复</translation>
    </message>
    <message>
        <source>terms to keep whole, one a line</source>
        <translation>不切分的词，每行一个</translation>
    </message>
    <message>
        <source>words to leave out, one a line</source>
        <translation>要忽略的词，每行一个</translation>
    </message>
    <message>
        <source>only the rows with this value; repeatable</source>
        <translation>只读取具有该值的行；可重复指定</translation>
    </message>
    <message>
        <source>--where needs COLUMN=VALUE, not “{given}”.</source>
        <translation>--where 的格式应为 列=值，而不是“{given}”。</translation>
    </message>
    <message>
        <source>--set takes NAME=VALUE, not “{given}”.</source>
        <translation>--set 应写成 NAME=VALUE，不能是“{given}”。</translation>
    </message>
    <message>
        <source>usage: </source>
        <translation>用法：</translation>
    </message>
    <message>
        <source>positional arguments</source>
        <translation>位置参数</translation>
    </message>
    <message>
        <source>options</source>
        <translation>选项</translation>
    </message>
    <message>
        <source>show this help message and exit</source>
        <translation>显示此帮助并退出</translation>
    </message>
    <message>
        <source>show program&apos;s version number and exit</source>
        <translation>显示版本号并退出</translation>
    </message>
    <message>
        <source>the following arguments are required: %s</source>
        <translation>缺少参数：%s</translation>
    </message>
    <message>
        <source>one of the arguments %s is required</source>
        <translation>需要以下参数之一：%s</translation>
    </message>
    <message>
        <source>unrecognized arguments: %s</source>
        <translation>无法识别的参数：%s</translation>
    </message>
    <message>
        <source>not allowed with argument %s</source>
        <translation>不能与参数 %s 同时使用</translation>
    </message>
    <message>
        <source>expected one argument</source>
        <translation>需要一个值</translation>
    </message>
    <message>
        <source>argument %(argument_name)s: %(message)s</source>
        <translation>参数 %(argument_name)s：%(message)s</translation>
    </message>
    <message>
        <source>invalid choice: %(value)r (choose from %(choices)s)</source>
        <translation>%(value)r 无效（可选：%(choices)s）</translation>
    </message>
    <message>
        <source>invalid %(type)s value: %(value)r</source>
        <translation>%(type)s 值无效：%(value)r</translation>
    </message>
    <message>
        <source>print the documents as JSON</source>
        <translation>以 JSON 输出文档</translation>
    </message>
    <message>
        <source>Documents: {read}. Skipped: {skipped}.</source>
        <translation>读取 {read} 篇文档，跳过 {skipped} 个文件。</translation>
    </message>
    <message>
        <source>output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>write a file, by its suffix: {suffixes}; repeatable</source>
        <translation>按扩展名写出文件：{suffixes}；可重复指定</translation>
    </message>
    <message>
        <source>the report&apos;s title</source>
        <translation>报告的标题</translation>
    </message>
    <message>
        <source>compare the topics by this column, in reports and the workbook; repeatable</source>
        <translation>在报告和工作簿中按这一列比较主题；可重复</translation>
    </message>
    <message>
        <source>let the report name quoted documents and skipped files</source>
        <translation>在报告中注明引文的来源，并列出跳过的文件</translation>
    </message>
    <message>
        <source>“{path}” held other work, which is kept as “{backup}”.</source>
        <translation>“{path}”中原有其他工作成果，已另存为“{backup}”。</translation>
    </message>
    <message>
        <source>Other topics</source>
        <translation>其他主题</translation>
    </message>
    <message>
        <source>; {positive} positive, {negative} negative</source>
        <translation>；正面 {positive}，负面 {negative}</translation>
    </message>
    <message>
        <source>Documents: {documents:,}. Topics: {topics}. Set aside: {aside:,}. Skipped: {skipped:,}.</source>
        <translation>共 {documents:,} 篇文档，{topics} 个主题；未归类 {aside:,} 篇，跳过 {skipped:,} 个文件。</translation>
    </message>
    <message>
        <source>Against the known classes: NMI {nmi:.3f}, accuracy {accuracy:.3f}.</source>
        <translation>对照已知类别：NMI {nmi:.3f}，准确率 {accuracy:.3f}。</translation>
    </message>
    <message>
        <source>“leiju read” lists everything that was skipped.</source>
        <translation>“leiju read”可列出所有跳过的文件。</translation>
    </message>
    <message>
        <source>a .leiju file; for --undo and --resume, DEST will do</source>
        <translation>.leiju 文件；使用 --undo 或 --resume 时也可以只给出 DEST</translation>
    </message>
    <message>
        <source>the folder to sort into</source>
        <translation>目标文件夹</translation>
    </message>
    <message>
        <source>move the files instead of copying them</source>
        <translation>移动文件而不是复制</translation>
    </message>
    <message>
        <source>the new place of a folder that was renamed or moved; repeatable</source>
        <translation>已改名或移动的文件夹的新位置；可重复</translation>
    </message>
    <message>
        <source>2 puts the topics of a theme in a common folder</source>
        <translation>2 表示把同一大类的主题放进同一个上级文件夹</translation>
    </message>
    <message>
        <source>file into the folders that DEST has, by what they hold</source>
        <translation>根据 DEST 中已有文件夹的内容，把文件归入其中</translation>
    </message>
    <message>
        <source>show the plan and change nothing</source>
        <translation>只显示方案，不做任何改动</translation>
    </message>
    <message>
        <source>finish a sort that was interrupted</source>
        <translation>完成被中断的整理</translation>
    </message>
    <message>
        <source>take back the last sort</source>
        <translation>撤销上次整理</translation>
    </message>
    <message>
        <source>Name a folder to sort into, or give --undo or --resume.</source>
        <translation>请指定目标文件夹，或使用 --undo 或 --resume。</translation>
    </message>
    <message>
        <source>The project has found its files again.</source>
        <translation>项目已重新找到它的文件。</translation>
    </message>
    <message>
        <source>{lost} Give the folder&apos;s new place as DEST or, to pass over it, an earlier sort&apos;s.</source>
        <translation>{lost}请把该文件夹的新位置作为 DEST；若要跳过它，请给出更早一次整理的目标。</translation>
    </message>
    <message>
        <source>The last sort was into “{path}”; sorts are undone from the last one back.</source>
        <translation>上次整理的目标是“{path}”；只能从最近一次起依次撤销。</translation>
    </message>
    <message>
        <source>There is no sort to undo or resume.</source>
        <translation>没有可撤销或继续的整理。</translation>
    </message>
    <message>
        <source>Some files are no longer found. If their folder was renamed or moved, give it with --relink.</source>
        <translation>有些文件已找不到。如果所在文件夹已改名或移动，请用 --relink 指明。</translation>
    </message>
    <message>
        <source>positive</source>
        <translation>正面</translation>
    </message>
    <message>
        <source>neutral</source>
        <translation>中性</translation>
    </message>
    <message>
        <source>negative</source>
        <translation>负面</translation>
    </message>
    <message>
        <source>mixed</source>
        <translation>褒贬参半</translation>
    </message>
    <message>
        <source>both</source>
        <translation>褒贬皆有</translation>
    </message>
    <message>
        <source>There is no topic {id}.</source>
        <translation>主题 {id} 不存在。</translation>
    </message>
    <message>
        <source>Cutting answers into passages</source>
        <translation>正在把回答切分为片段</translation>
    </message>
    <message>
        <source>Coding passages</source>
        <translation>正在为各片段编码</translation>
    </message>
    <message>
        <source>There are {k} topics, not {asked}, so that every topic you edited is kept.</source>
        <translation>为保留你修改过的所有主题，主题数为 {k} 而不是 {asked}。</translation>
    </message>
    <message>
        <source>X has {given} features, but Clusterer is expecting {expected} features as input.</source>
        <translation>X 有 {given} 个特征，而 Clusterer 需要 {expected} 个。</translation>
    </message>
    <message>
        <source>There are {classes} classes for {rows} rows.</source>
        <translation>数据有 {rows} 行，类别却有 {classes} 个。</translation>
    </message>
    <message>
        <source>Complex data not supported.</source>
        <translation>不支持复数。</translation>
    </message>
    <message>
        <source>Numbers need two dimensions. Reshape your data to one row an item.</source>
        <translation>数值须为二维。请把数据整理成每个样本一行。</translation>
    </message>
    <message>
        <source>{rows} sample(s) of {columns} feature(s) (shape={shape}) while a minimum of 1 is required.</source>
        <translation>数据有 {rows} 个样本、{columns} 个特征（形状为 {shape}），而两者都至少应为 1。</translation>
    </message>
    <message>
        <source>The numbers contain NaN, infinity or a value that is too large.</source>
        <translation>数值中含有 NaN、无穷大或过大的值。</translation>
    </message>
    <message>
        <source>NMI</source>
        <translation>NMI</translation>
    </message>
    <message>
        <source>ARI</source>
        <translation>ARI</translation>
    </message>
    <message>
        <source>Accuracy</source>
        <translation>准确率</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>查准率</translation>
    </message>
    <message>
        <source>Recall</source>
        <translation>查全率</translation>
    </message>
    <message>
        <source>F-measure</source>
        <translation>F 值</translation>
    </message>
    <message>
        <source>Purity</source>
        <translation>纯度</translation>
    </message>
    <message>
        <source>Entropy</source>
        <translation>熵</translation>
    </message>
    <message>
        <source>Pairwise accuracy</source>
        <translation>成对准确率</translation>
    </message>
    <message>
        <source>Cohesion</source>
        <translation>内聚度</translation>
    </message>
    <message>
        <source>ADDC (input space)</source>
        <translation>ADDC（输入空间）</translation>
    </message>
    <message>
        <source>Distance sum (input space)</source>
        <translation>距离和（输入空间）</translation>
    </message>
    <message>
        <source>SSE (input space)</source>
        <translation>SSE（输入空间）</translation>
    </message>
    <message>
        <source>Silhouette</source>
        <translation>轮廓系数</translation>
    </message>
    <message>
        <source>Davies-Bouldin</source>
        <translation>DB 指数</translation>
    </message>
    <message>
        <source>Largest topic&apos;s share</source>
        <translation>最大主题占比</translation>
    </message>
    <message>
        <source>quantisation error</source>
        <translation>量化误差</translation>
    </message>
    <message>
        <source>No classes are known, so the number of topics must be given.</source>
        <translation>没有已知类别，必须指定主题数。</translation>
    </message>
    <message>
        <source>{k} topics were asked for, but the number of different usable texts is {count}.</source>
        <translation>要求 {k} 个主题，但互不相同的可用文本只有 {count} 篇。</translation>
    </message>
    <message>
        <source>Fitness (search space) so far, mean ± SD</source>
        <translation>当前的适应度（搜索空间），均值 ± 标准差</translation>
    </message>
    <message>
        <source>Every run, with median and quartiles</source>
        <translation>各次运行及其中位数、四分位数</translation>
    </message>
    <message>
        <source>Mean ± SD</source>
        <translation>均值 ± 标准差</translation>
    </message>
    <message>
        <source>The saved experiment ran on other documents.</source>
        <translation>已保存的实验用的是另一批文档。</translation>
    </message>
    <message>
        <source>This experiment kept no labels. Repeat it to export its data.</source>
        <translation>此实验没有保存标签。请重复一次再导出数据。</translation>
    </message>
    <message>
        <source>No experiment can be read from “{path}”.</source>
        <translation>无法从“{path}”读取实验。</translation>
    </message>
    <message>
        <source>“{path}” would be overwritten. Choose another folder.</source>
        <translation>“{path}”会被覆盖，请选择其他文件夹。</translation>
    </message>
    <message>
        <source>Writing tables and figures</source>
        <translation>正在写入表格和图表</translation>
    </message>
    <message>
        <source>Paper 1: PSO against K-means under both distances</source>
        <translation>论文 1：两种距离下的粒子群与 K-means</translation>
    </message>
    <message>
        <source>Paper 2: term selectors before a Kohonen network</source>
        <translation>论文 2：Kohonen 网络前的特征选择</translation>
    </message>
    <message>
        <source>Paper 3: the genetic hybrid by pairwise accuracy</source>
        <translation>论文 3：混合遗传算法的成对准确率</translation>
    </message>
    <message>
        <source>Paper 3: the number of sub-topics among sentences</source>
        <translation>论文 3：句子中的子主题数</translation>
    </message>
    <message>
        <source>Paper 4: grey wolves, 50 for 500 iterations</source>
        <translation>论文 4：50 只灰狼迭代 500 次</translation>
    </message>
    <message>
        <source>Fitness (search space)</source>
        <translation>适应度（搜索空间）</translation>
    </message>
    <message>
        <source>CPU seconds</source>
        <translation>CPU 时间（秒）</translation>
    </message>
    <message>
        <source>Evaluations</source>
        <translation>评估次数</translation>
    </message>
    <message>
        <source>Local steps</source>
        <translation>局部优化次数</translation>
    </message>
    <message>
        <source>Iterations</source>
        <translation>迭代次数</translation>
    </message>
    <message>
        <source>Seeds</source>
        <translation>运行次数</translation>
    </message>
    <message>
        <source>How often each method runs, each time with the next seed.</source>
        <translation>每种方法运行的次数，每次使用下一个随机种子。</translation>
    </message>
    <message>
        <source>The score that ranks the methods.</source>
        <translation>用于给方法排名的指标。</translation>
    </message>
    <message>
        <source>The number of topics; 0 takes the number of known classes.</source>
        <translation>主题数；0 表示取已知类别数。</translation>
    </message>
    <message>
        <source>Topics as a share</source>
        <translation>主题数比例</translation>
    </message>
    <message>
        <source>Above 0, the number of topics is this share of the documents.</source>
        <translation>大于 0 时，主题数取文档数乘以此比例。</translation>
    </message>
    <message>
        <source>Find the number of topics</source>
        <translation>自动确定主题数</translation>
    </message>
    <message>
        <source>The method chooses the number of topics itself.</source>
        <translation>由方法自行确定主题数。</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>抽样篇数</translation>
    </message>
    <message>
        <source>Use this many documents, drawn evenly from the known classes; 0 uses all.</source>
        <translation>从各已知类别中均匀抽取这么多篇文档；0 表示全部使用。</translation>
    </message>
    <message>
        <source>Sample seed</source>
        <translation>抽样随机种子</translation>
    </message>
    <message>
        <source>The same seed draws the same sample.</source>
        <translation>随机种子相同，抽到的样本就相同。</translation>
    </message>
    <message>
        <source>Cluster sentences</source>
        <translation>对句子聚类</translation>
    </message>
    <message>
        <source>Split the documents into sentences, and group those.</source>
        <translation>把文档切分成句子，再对句子聚类。</translation>
    </message>
    <message>
        <source>Choose at least one method to compare.</source>
        <translation>请至少选择一种方法参与对比。</translation>
    </message>
    <message>
        <source>A sweep needs a setting and its values, as in k=2,4,8.</source>
        <translation>参数扫描需要一项设置及其取值，如 k=2,4,8。</translation>
    </message>
    <message>
        <source>An experiment holds at most {most} runs, not {asked}.</source>
        <translation>一个实验最多运行 {most} 次，不能是 {asked} 次。</translation>
    </message>
    <message>
        <source>To vary the number of kept terms, also choose a selector.</source>
        <translation>要扫描保留的特征词数，还需选择一种特征选择方法。</translation>
    </message>
    <message>
        <source>Mean ranks over {count} data sets: {ranks}. Friedman&apos;s χ² = {statistic:.2f}, p = {p:.3g}; Nemenyi&apos;s critical difference is {difference:.2f}.</source>
        <translation>{count} 个数据集上的平均秩：{ranks}。Friedman χ² = {statistic:.2f}，p = {p:.3g}；Nemenyi 临界差为 {difference:.2f}。</translation>
    </message>
    <message>
        <source>This experiment needs a newer version of Leiju.</source>
        <translation>此实验需要更新版本的类聚。</translation>
    </message>
    <message>
        <source>This is not a saved experiment, or it is damaged.</source>
        <translation>这不是已保存的实验，或文件已损坏。</translation>
    </message>
    <message>
        <source>Unfinished. Runs done: {done} of {total}.</source>
        <translation>尚未完成：已运行 {done} 次，共 {total} 次。</translation>
    </message>
    <message>
        <source>The score {score} is undefined here, so methods are ranked by cohesion.</source>
        <translation>指标“{score}”在此没有定义，改按内聚度给方法排名。</translation>
    </message>
    <message>
        <source>Local steps were taken by {methods}, and count as evaluations.</source>
        <translation>{methods} 使用了局部优化，已计入评估次数。</translation>
    </message>
    <message>
        <source>In most runs, {methods} put over {share:.0%} of the documents in one topic.</source>
        <translation>在多数运行中，{methods} 把超过 {share:.0%} 的文档归入了同一个主题。</translation>
    </message>
    <message>
        <source>The density rule found one topic, as no document lies beyond its “separation”.</source>
        <translation>密度规则只找到一个主题，因为没有文档的距离超过“separation”。</translation>
    </message>
    <message>
        <source>The runs end with different numbers of topics, and many scores favour more topics.</source>
        <translation>各次运行得到的主题数不同，而许多指标偏向更多的主题。</translation>
    </message>
    <message>
        <source>The methods lower different fitness functions, whose values cannot be compared.</source>
        <translation>各方法优化的适应度函数不同，其值不能相互比较。</translation>
    </message>
    <message>
        <source>The selector chi was given the known classes, which no other method sees.</source>
        <translation>特征选择方法 chi 用到了已知类别，其他方法则没有。</translation>
    </message>
    <message>
        <source>K-means used at most {least:,} evaluations, and others up to {most:,}. Set an evaluation budget to compare with {restarts} at equal cost.</source>
        <translation>K-means 最多用了 {least:,} 次评估，其他方法多达 {most:,} 次。请设定评估预算，以便在相同开销下与 {restarts} 比较。</translation>
    </message>
    <message>
        <source>{method} has {settings}.</source>
        <translation>{method} 的设置为 {settings}。</translation>
    </message>
    <message>
        <source>Runs that gave exactly the numbers saved by Leiju {version}: {same} of {total}.</source>
        <translation>{total} 次运行中，有 {same} 次与类聚 {version} 保存的数值完全一致。</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>The saved experiment ran on other documents, so it cannot be continued with these.</source>
        <translation>已保存的实验用的是另一批文档，无法用当前文档继续。</translation>
    </message>
    <message>
        <source>The saved experiment has other settings. Keep this one in another folder.</source>
        <translation>已保存的实验设置不同，请把本实验保存到其他文件夹。</translation>
    </message>
    <message>
        <source>The saved experiment is from another version of Leiju, so it cannot be continued.</source>
        <translation>已保存的实验来自其他版本的类聚，无法继续。</translation>
    </message>
    <message>
        <source>Preparing the methods</source>
        <translation>正在准备各方法</translation>
    </message>
    <message>
        <source>Comparing methods</source>
        <translation>正在对比方法</translation>
    </message>
    <message>
        <source>No document has the class “{name}”.</source>
        <translation>没有文档属于类别“{name}”。</translation>
    </message>
    <message>
        <source>By {score}, {winner} beat {losers} (corrected p &lt; {level}), but not clearly {others}.</source>
        <translation>按“{score}”衡量，{winner} 优于 {losers}（校正后 p &lt; {level}），但未显著优于 {others}。</translation>
    </message>
    <message>
        <source>By {score}, {winner} beat {losers} (corrected p &lt; {level}).</source>
        <translation>按“{score}”衡量，{winner} 优于 {losers}（校正后 p &lt; {level}）。</translation>
    </message>
    <message>
        <source>K-means beat {beaten}.</source>
        <translation>K-means 优于 {beaten}。</translation>
    </message>
    <message>
        <source>“{score}” is neither better high nor low, so it ranks no method.</source>
        <translation>“{score}”的高低不代表优劣，不能用于排名。</translation>
    </message>
    <message>
        <source>There are no two methods that can be compared by {score}.</source>
        <translation>能按“{score}”比较的方法不足两种。</translation>
    </message>
    <message>
        <source>There are too few runs to tell the methods apart by {score}.</source>
        <translation>运行次数太少，无法按“{score}”区分各方法。</translation>
    </message>
    <message>
        <source>By {score}, no method was shown to beat another (no corrected p &lt; {level}).</source>
        <translation>按“{score}”衡量，没有方法显著优于其他方法（校正后均未达到 p &lt; {level}）。</translation>
    </message>
    <message>
        <source>Better than {restarts}: {methods}.</source>
        <translation>优于 {restarts}：{methods}。</translation>
    </message>
    <message>
        <source>Not told apart from {restarts}: {methods}.</source>
        <translation>与 {restarts} 无显著差异：{methods}。</translation>
    </message>
    <message>
        <source>Worse than {restarts}: {methods}.</source>
        <translation>劣于 {restarts}：{methods}。</translation>
    </message>
    <message>
        <source>Data set</source>
        <translation>数据集</translation>
    </message>
    <message>
        <source>Curves</source>
        <translation>曲线</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>随机种子</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行次数</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>SD</source>
        <translation>标准差</translation>
    </message>
    <message>
        <source>Worst</source>
        <translation>最差</translation>
    </message>
    <message>
        <source>{score}: median</source>
        <translation>{score}：中位数</translation>
    </message>
    <message>
        <source>Mean rank</source>
        <translation>平均秩</translation>
    </message>
    <message>
        <source>Ahead</source>
        <translation>领先方</translation>
    </message>
    <message>
        <source>Behind</source>
        <translation>落后方</translation>
    </message>
    <message>
        <source>Share of pairs won</source>
        <translation>两两比较胜率</translation>
    </message>
    <message>
        <source>p (Mann-Whitney)</source>
        <translation>p（曼-惠特尼）</translation>
    </message>
    <message>
        <source>p (Holm)</source>
        <translation>p（霍尔姆校正）</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Set aside</source>
        <translation>未归类</translation>
    </message>
    <message>
        <source>Confusion matrix of {method}, seed {seed}</source>
        <translation>{method} 的混淆矩阵，随机种子 {seed}</translation>
    </message>
    <message>
        <source>Version of Leiju</source>
        <translation>类聚版本</translation>
    </message>
    <message>
        <source>Preset</source>
        <translation>预设</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>设置项</translation>
    </message>
    <message>
        <source>Reconstructed</source>
        <translation>重建的部分</translation>
    </message>
    <message>
        <source>{column}, by day</source>
        <translation>{column}（按日）</translation>
    </message>
    <message>
        <source>{column}, by week</source>
        <translation>{column}（按周）</translation>
    </message>
    <message>
        <source>{column}, by month</source>
        <translation>{column}（按月）</translation>
    </message>
    <message>
        <source>{column}, by quarter</source>
        <translation>{column}（按季度）</translation>
    </message>
    <message>
        <source>{column}, by year</source>
        <translation>{column}（按年）</translation>
    </message>
    <message>
        <source>Wave, as added</source>
        <translation>添加批次</translation>
    </message>
    <message>
        <source>Share of {items} about each topic</source>
        <translation>提到各主题的{items}占比</translation>
    </message>
    <message>
        <source>Share of {items} about the largest topics</source>
        <translation>提到各主要主题的{items}占比</translation>
    </message>
    <message>
        <source>How far the mean of “{rating}” for each topic lies from that of the rest</source>
        <translation>各主题的“{rating}”平均值比其余高或低多少</translation>
    </message>
    <message>
        <source>Wave {number}</source>
        <translation>第 {number} 批</translation>
    </message>
    <message>
        <source>Undated</source>
        <translation>无日期</translation>
    </message>
    <message>
        <source>Share of {items} that complain about a topic</source>
        <translation>抱怨各主题的{items}占比</translation>
    </message>
    <message>
        <source>Share of {items} that praise a topic</source>
        <translation>称赞各主题的{items}占比</translation>
    </message>
    <message>
        <source>Any topic</source>
        <translation>任一主题</translation>
    </message>
    <message>
        <source>A project is saved whole. It cannot be filtered.</source>
        <translation>项目只能完整保存，不能筛选。</translation>
    </message>
    <message>
        <source>Nothing passes the filter ({filter}).</source>
        <translation>没有符合筛选条件的内容（{filter}）。</translation>
    </message>
    <message>
        <source>“{path}” must end in one of {suffixes}.</source>
        <translation>“{path}”的扩展名应为 {suffixes} 之一。</translation>
    </message>
    <message>
        <source>There is no folder “{path}”.</source>
        <translation>文件夹“{path}”不存在。</translation>
    </message>
    <message>
        <source>“{path}” is one of the files that were read. Choose another name.</source>
        <translation>“{path}”是读取过的原文件，请换一个名称。</translation>
    </message>
    <message>
        <source>backup</source>
        <translation>备份</translation>
    </message>
    <message>
        <source>Complaint</source>
        <translation>抱怨</translation>
    </message>
    <message>
        <source>Writing the report</source>
        <translation>正在生成报告</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>主要发现</translation>
    </message>
    <message>
        <source>{name}: topics and findings</source>
        <translation>{name}：主题分析报告</translation>
    </message>
    <message>
        <source>Topics and findings</source>
        <translation>主题分析报告</translation>
    </message>
    <message>
        <source>The chief complaints, in people&apos;s own words</source>
        <translation>主要抱怨的原话</translation>
    </message>
    <message>
        <source>Topics at a glance</source>
        <translation>主题一览</translation>
    </message>
    <message>
        <source>Topics and “{rating}”</source>
        <translation>各主题的“{rating}”</translation>
    </message>
    <message>
        <source>Changes over time</source>
        <translation>随时间的变化</translation>
    </message>
    <message>
        <source>Differences between groups</source>
        <translation>群体之间的差异</translation>
    </message>
    <message>
        <source>The topics in detail</source>
        <translation>各主题详情</translation>
    </message>
    <message>
        <source>Theme: {name}</source>
        <translation>大类：{name}</translation>
    </message>
    <message>
        <source>{amount} ({share}): {complaints:,} with a complaint, {praise:,} with praise.</source>
        <translation>共 {amount}（{share}），其中 {complaints:,} 条有抱怨，{praise:,} 条有好评。</translation>
    </message>
    <message>
        <source>{amount} ({share}).</source>
        <translation>共 {amount}（{share}）。</translation>
    </message>
    <message>
        <source>Typical words</source>
        <translation>常见词</translation>
    </message>
    <message>
        <source>The share of {items} {subject} rose from {before} {earlier} to {after} {later}.</source>
        <translation>{subject}的{items}占比上升：{earlier}为 {before}，{later}升至 {after}。</translation>
    </message>
    <message>
        <source>The share of {items} {subject} fell from {before} {earlier} to {after} {later}.</source>
        <translation>{subject}的{items}占比下降：{earlier}为 {before}，{later}降至 {after}。</translation>
    </message>
    <message>
        <source>No topic shows a clear rise or fall.</source>
        <translation>各主题的占比都没有明显升降。</translation>
    </message>
    <message>
        <source>No topic differs clearly by {columns}.</source>
        <translation>按{columns}比较，各主题都没有明显差异。</translation>
    </message>
    <message>
        <source>in “{wave}”</source>
        <translation>在“{wave}”中</translation>
    </message>
    <message>
        <source>before {day}</source>
        <translation>{day}之前</translation>
    </message>
    <message>
        <source>from then on</source>
        <translation>此后</translation>
    </message>
    <message>
        <source>with a complaint</source>
        <translation>带有抱怨</translation>
    </message>
    <message>
        <source>that complain about “{topic}”</source>
        <translation>抱怨“{topic}”</translation>
    </message>
    <message>
        <source>about “{topic}”</source>
        <translation>提到“{topic}”</translation>
    </message>
    <message>
        <source>The share of {items} {subject} stood out in “{period}”: {share}, against {rest} at other times.</source>
        <translation>{subject}的{items}在“{period}”格外多，占 {share}，其他时期为 {rest}。</translation>
    </message>
    <message>
        <source>Where “{column}” is “{group}”, the share of {items} {subject} is {share}, against {rest} elsewhere.</source>
        <translation>“{column}”为“{group}”的{items}中，{subject}的占 {share}，其余{items}中为 {rest}。</translation>
    </message>
    <message>
        <source>{share} ({count:,} of {base:,})</source>
        <translation>{share}（{count:,}/{base:,}）</translation>
    </message>
    <message>
        <source>Complaints are most often about {topics}.</source>
        <translation>抱怨最多的是{topics}。</translation>
    </message>
    <message>
        <source>Specific complaints are most often about {topics}.</source>
        <translation>具体的抱怨中，最多的是{topics}。</translation>
    </message>
    <message>
        <source>Praise is most often for {topics}.</source>
        <translation>好评最多的是{topics}。</translation>
    </message>
    <message>
        <source>Specific praise is most often for {topics}.</source>
        <translation>具体的好评中，最多的是{topics}。</translation>
    </message>
    <message>
        <source>Largest topics</source>
        <translation>主要主题</translation>
    </message>
    <message>
        <source>Complaints and praise</source>
        <translation>抱怨与好评</translation>
    </message>
    <message>
        <source>Ratings</source>
        <translation>评分</translation>
    </message>
    <message>
        <source>What changed</source>
        <translation>有何变化</translation>
    </message>
    <message>
        <source>Which groups differ</source>
        <translation>哪些群体不同</translation>
    </message>
    <message>
        <source>{question} ({amount})</source>
        <translation>{question}（{amount}）</translation>
    </message>
    <message>
        <source>{count:,} responses</source>
        <translation>{count:,} 份答卷</translation>
    </message>
    <message>
        <source>This report covers {amount}, dated {first} to {last}.</source>
        <translation>本报告涵盖 {first}至 {last}的 {amount}。</translation>
    </message>
    <message>
        <source>This report covers {amount}.</source>
        <translation>本报告涵盖 {amount}。</translation>
    </message>
    <message>
        <source>Each of the {count} open questions is counted among those who answered it.</source>
        <translation>{count} 道开放题分别统计，各以回答了该题的人为基数。</translation>
    </message>
    <message>
        <source>No topic could be found for {amount} ({share}).</source>
        <translation>其中 {amount}（{share}）未能归入任何主题。</translation>
    </message>
    <message>
        <source>In all, {complaints} of the answers contain a complaint and {praise} contain praise.</source>
        <translation>总体来看，{complaints} 的回答带有抱怨，{praise} 带有好评。</translation>
    </message>
    <message>
        <source>“{name}” ({amount}, {share})</source>
        <translation>“{name}”（{amount}，占 {share}）</translation>
    </message>
    <message>
        <source>“{name}” ({share})</source>
        <translation>“{name}”（{share}）</translation>
    </message>
    <message>
        <source>People write most about {topics}.</source>
        <translation>大家谈得最多的是{topics}。</translation>
    </message>
    <message>
        <source>General remarks aside, people write most about {topics}.</source>
        <translation>除笼统的评价外，大家谈得最多的是{topics}。</translation>
    </message>
    <message>
        <source>The documents are most often about {topics}.</source>
        <translation>文档涉及最多的是{topics}。</translation>
    </message>
    <message>
        <source>Miscellaneous ones aside, the documents are most often about {topics}.</source>
        <translation>除难以归类的以外，文档涉及最多的是{topics}。</translation>
    </message>
    <message>
        <source>The largest themes, which gather related topics, are {topics}.</source>
        <translation>把相关主题归为大类后，最大的是{topics}。</translation>
    </message>
    <message>
        <source>On “{rating}”, the {amount} about “{topic}” average {mean:.2f}, against {rest:.2f} for the rest.</source>
        <translation>提到“{topic}”的 {amount}，“{rating}”平均为 {mean:.2f}，其余的平均为 {rest:.2f}。</translation>
    </message>
    <message>
        <source>On “{rating}”, no topic differs from the rest by more than chance would explain.</source>
        <translation>各主题的“{rating}”与其余相比，都没有显著差异。</translation>
    </message>
    <message>
        <source>Map of the documents: similar ones lie close together.</source>
        <translation>文档分布图：越相似的文档离得越近。</translation>
    </message>
    <message>
        <source>How this report was made</source>
        <translation>分析方法</translation>
    </message>
    <message>
        <source>Small differences arise by chance. One is marked only if it passes a statistical test that allows for the many comparisons in its table. A difference does not show what caused it.</source>
        <translation>小的差异可能只是偶然。只有通过了统计检验的差异才会标出，检验时已考虑到同一张表中做了多次比较。差异本身并不说明原因。</translation>
    </message>
    <message>
        <source>Quotes are in the writers&apos; own words. Asterisks stand for what looks like a name, a telephone number, an e-mail address or an identity number.</source>
        <translation>引文均为原话，其中疑似人名、电话号码、电子邮箱或证件号码的内容已用星号遮盖。</translation>
    </message>
    <message>
        <source>The program Leiju cut each answer into the separate points that it makes, gathered similar points into topics, and judged each point to be a complaint, praise or neither. An answer counts once under every topic that it mentions.</source>
        <translation>类聚软件先把每条回答拆成一个个要点，再把意思相近的要点归为主题，并判断每个要点是抱怨、好评还是中性。一条回答提到几个主题，就在这几个主题下各计一次。</translation>
    </message>
    <message>
        <source>The program Leiju compared the {items} and gathered similar ones into topics.</source>
        <translation>类聚软件比较了全部{items}，把内容相近的归为同一主题。</translation>
    </message>
    <message>
        <source>Of the {total:,} topics, the analyst defined {given:,}.</source>
        <translation>{total:,} 个主题中，有 {given:,} 个由分析人员设定。</translation>
    </message>
    <message>
        <source>Files that could not be read are left out ({count:,}).</source>
        <translation>另有 {count:,} 个文件无法读取，未计入。</translation>
    </message>
    <message>
        <source>A program misjudges some texts, so read the counts as estimates.</source>
        <translation>软件的判断难免有误，文中的数字应视为估计值。</translation>
    </message>
    <message>
        <source>A person set or confirmed the topics of {amount}.</source>
        <translation>有 {amount}的主题经人工指定或确认。</translation>
    </message>
    <message>
        <source>In a blind check of {amount}, a person and the program agreed on {share:.0%} of the topics given (95% interval: {low:.0%} to {high:.0%}).</source>
        <translation>随机抽取 {amount}盲检，人工与软件所给主题的一致率为 {share:.0%}（95% 置信区间：{low:.0%} 至 {high:.0%}）。</translation>
    </message>
    <message>
        <source>Appendix: settings</source>
        <translation>附录：设置</translation>
    </message>
    <message>
        <source>Program</source>
        <translation>软件</translation>
    </message>
    <message>
        <source>Source of the method</source>
        <translation>方法出处</translation>
    </message>
    <message>
        <source>Topics asked for</source>
        <translation>指定的主题数</translation>
    </message>
    <message>
        <source>automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Your words</source>
        <translation>自定义词</translation>
    </message>
    <message>
        <source>Your stop words</source>
        <translation>自定义停用词</translation>
    </message>
    <message>
        <source>Excluded keywords</source>
        <translation>排除的关键词</translation>
    </message>
    <message>
        <source>Tests</source>
        <translation>检验方法</translation>
    </message>
    <message>
        <source>Fisher&apos;s exact test for shares, Welch&apos;s test for means; 5% level, Holm&apos;s correction</source>
        <translation>占比用费希尔精确检验，平均值用韦尔奇检验；显著性水平 5%，经霍尔姆校正</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>合计</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>Shares are of {amount}.</source>
        <translation>占比以 {amount}为基数。</translation>
    </message>
    <message>
        <source>Some {items} mention several topics, so the shares may add up to over 100%.</source>
        <translation>有的{items}提到多个主题，因此占比之和可能超过 100%。</translation>
    </message>
    <message>
        <source>An answer with both a complaint and praise counts in both columns.</source>
        <translation>既有抱怨又有好评的回答，在两列中各计一次。</translation>
    </message>
    <message>
        <source>Shown are the topics that differ most clearly.</source>
        <translation>表中只列出差异最明显的主题。</translation>
    </message>
    <message>
        <source>Shown are the largest topics and those that differ.</source>
        <translation>表中只列出最大的主题和有差异的主题。</translation>
    </message>
    <message>
        <source>January</source>
        <translation>1 月</translation>
    </message>
    <message>
        <source>February</source>
        <translation>2 月</translation>
    </message>
    <message>
        <source>March</source>
        <translation>3 月</translation>
    </message>
    <message>
        <source>April</source>
        <translation>4 月</translation>
    </message>
    <message>
        <source>May</source>
        <translation>5 月</translation>
    </message>
    <message>
        <source>June</source>
        <translation>6 月</translation>
    </message>
    <message>
        <source>July</source>
        <translation>7 月</translation>
    </message>
    <message>
        <source>August</source>
        <translation>8 月</translation>
    </message>
    <message>
        <source>September</source>
        <translation>9 月</translation>
    </message>
    <message>
        <source>October</source>
        <translation>10 月</translation>
    </message>
    <message>
        <source>November</source>
        <translation>11 月</translation>
    </message>
    <message>
        <source>December</source>
        <translation>12 月</translation>
    </message>
    <message>
        <source>All mentions</source>
        <translation>全部提及</translation>
    </message>
    <message>
        <source>Answers</source>
        <translation>回答</translation>
    </message>
    <message>
        <source>{count:,} answer</source>
        <translation>{count:,} 条回答</translation>
    </message>
    <message>
        <source>{count:,} answers</source>
        <translation>{count:,} 条回答</translation>
    </message>
    <message>
        <source>{count:,} document</source>
        <translation>{count:,} 份文档</translation>
    </message>
    <message>
        <source>{count:,} documents</source>
        <translation>{count:,} 份文档</translation>
    </message>
    <message>
        <source>{others} and {last}</source>
        <translation>{others}和{last}</translation>
    </message>
    <message>
        <source>{first} {second}</source>
        <translation>{first}{second}</translation>
    </message>
    <message>
        <source>{name}: {value}</source>
        <translation>{name}：{value}</translation>
    </message>
    <message>
        <source>{day} {month} {year}</source>
        <translation>{year} 年 {month} {day} 日</translation>
    </message>
    <message>
        <source>Filtered to {part:,} of {whole} ({filter}).</source>
        <translation>内容经过筛选（{filter}）：原有 {whole}，符合条件的有 {part:,} 条。</translation>
    </message>
    <message>
        <source>↑ and ↓ mark what is higher or lower than the rest by more than chance would explain.</source>
        <translation>↑ 和 ↓ 表示显著高于或低于其余部分，即差距难以用偶然来解释。</translation>
    </message>
    <message>
        <source>Filtered by</source>
        <translation>筛选条件</translation>
    </message>
    <message>
        <source>Writing the table</source>
        <translation>正在写入表格</translation>
    </message>
    <message>
        <source>Broad theme</source>
        <translation>大类</translation>
    </message>
    <message>
        <source>Passage</source>
        <translation>片段</translation>
    </message>
    <message>
        <source>Writing the mentions</source>
        <translation>正在写入提及明细</translation>
    </message>
    <message>
        <source>Mentions</source>
        <translation>提及明细</translation>
    </message>
    <message>
        <source>placed by hand</source>
        <translation>手动归类</translation>
    </message>
    <message>
        <source>fits no topic</source>
        <translation>不适合任何主题</translation>
    </message>
    <message>
        <source>{topic}: tone</source>
        <translation>{topic}：褒贬</translation>
    </message>
    <message>
        <source>Counted</source>
        <translation>统计对象</translation>
    </message>
    <message>
        <source>Significantly higher</source>
        <translation>显著偏高</translation>
    </message>
    <message>
        <source>Significantly lower</source>
        <translation>显著偏低</translation>
    </message>
    <message>
        <source>Base</source>
        <translation>基数</translation>
    </message>
    <message>
        <source>Significantly</source>
        <translation>显著差异</translation>
    </message>
    <message>
        <source>Skipped</source>
        <translation>已跳过</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Percent</source>
        <translation>百分比</translation>
    </message>
    <message>
        <source>As main topic</source>
        <translation>作为首要主题</translation>
    </message>
    <message>
        <source>Both</source>
        <translation>褒贬皆有</translation>
    </message>
    <message>
        <source>Neither</source>
        <translation>中性</translation>
    </message>
    <message>
        <source>Parent</source>
        <translation>上级</translation>
    </message>
    <message>
        <source>Typical text</source>
        <translation>典型文本</translation>
    </message>
    <message>
        <source>Q{number}</source>
        <translation>问题{number}</translation>
    </message>
    <message>
        <source>Mean of {column}</source>
        <translation>{column}平均值</translation>
    </message>
    <message>
        <source>The language model in “{path}” could not be loaded: {cause}</source>
        <translation>无法加载“{path}”中的语言模型：{cause}</translation>
    </message>
    <message>
        <source>Reading for meaning</source>
        <translation>正在理解语义</translation>
    </message>
    <message>
        <source>Preparing the language model</source>
        <translation>正在准备语言模型</translation>
    </message>
    <message>
        <source>The language model is not on this computer and could not be downloaded.</source>
        <translation>本机没有语言模型，也未能下载。</translation>
    </message>
    <message>
        <source>Downloading the language model (MB)</source>
        <translation>正在下载语言模型（MB）</translation>
    </message>
    <message>
        <source>“{path}” is missing, or is not the published file of the language model.</source>
        <translation>“{path}”不存在，或不是语言模型发布的原始文件。</translation>
    </message>
    <message>
        <source>The topics rest on words alone. {cause}</source>
        <translation>本次只根据词语划分主题。{cause}</translation>
    </message>
    <message>
        <source>Term weights</source>
        <translation>特征词权重</translation>
    </message>
    <message>
        <source>damped: (1 + ln tf) × (1 + ln(n / df)), heaviest terms only. published: tf × log2(n / df).</source>
        <translation>平抑词频：(1 + ln tf) × (1 + ln(n / df))，只保留权重最高的词。论文原版：tf × log2(n / df)。</translation>
    </message>
    <message>
        <source>damped</source>
        <translation>平抑词频</translation>
    </message>
    <message>
        <source>published</source>
        <translation>论文原版</translation>
    </message>
    <message>
        <source>Weight of characters</source>
        <translation>单字权重</translation>
    </message>
    <message>
        <source>Each character of a Chinese word also counts by itself, with this weight. It helps short texts.</source>
        <translation>中文词里的每个字也按此权重单独计入，对短文本有帮助。</translation>
    </message>
    <message>
        <source>Term selection</source>
        <translation>特征选择</translation>
    </message>
    <message>
        <source>Keep the best terms by frequency (zipf), chi-square (chi) or mutual information (mst, pil, pil6).</source>
        <translation>按词频（zipf）、卡方（chi）或互信息（mst、pil、pil6）保留最好的特征词。</translation>
    </message>
    <message>
        <source>Terms to keep</source>
        <translation>保留特征词数</translation>
    </message>
    <message>
        <source>How many terms the selection keeps.</source>
        <translation>特征选择保留多少个特征词。</translation>
    </message>
    <message>
        <source>Latent dimensions</source>
        <translation>潜在空间维数</translation>
    </message>
    <message>
        <source>The search runs in a latent space of this size. With 0 it runs on the term weights.</source>
        <translation>寻优在这一维数的潜在空间中进行；0 表示直接使用特征词权重。</translation>
    </message>
    <message>
        <source>Use word meanings</source>
        <translation>使用词义</translation>
    </message>
    <message>
        <source>The latent space also holds what the words mean, so that texts with no word in common can meet.</source>
        <translation>潜在空间同时包含词义，没有共同词语的文本也能聚到一起。</translation>
    </message>
    <message>
        <source>Read whole sentences</source>
        <translation>理解整句</translation>
    </message>
    <message>
        <source>A language model reads each text. auto: only where the words alone say too little.</source>
        <translation>由语言模型阅读每条文本。auto：仅在单靠词语不够时使用。</translation>
    </message>
    <message>
        <source>auto</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Smoothing rounds</source>
        <translation>平滑轮数</translation>
    </message>
    <message>
        <source>How often each document is drawn towards its nearest neighbours in the latent space.</source>
        <translation>在潜在空间中把每篇文档向其近邻拉近的次数。</translation>
    </message>
    <message>
        <source>Join languages</source>
        <translation>跨语言合并</translation>
    </message>
    <message>
        <source>Texts in different languages share a topic where they share a subject.</source>
        <translation>不同语言的文本若谈的是同一件事，就归入同一主题。</translation>
    </message>
    <message>
        <source>Density radius</source>
        <translation>密度半径</translation>
    </message>
    <message>
        <source>A document&apos;s density counts those within this multiple of the mean distance between documents.</source>
        <translation>以文档间平均距离的这一倍数为半径，半径内的文档数即为密度。</translation>
    </message>
    <message>
        <source>Separation</source>
        <translation>中心间距</translation>
    </message>
    <message>
        <source>Centres lie farther apart than this multiple of the mean distance; a smaller one finds more topics.</source>
        <translation>各中心的间距须大于平均距离的这一倍数；值越小，主题越多。</translation>
    </message>
    <message>
        <source>Outlier share</source>
        <translation>孤立点比例</translation>
    </message>
    <message>
        <source>This share of the documents, the least dense, cannot start a topic when their number is being found.</source>
        <translation>自动确定主题数时，密度最低的这部分文档不能作为初始中心。</translation>
    </message>
    <message>
        <source>Average the seeds</source>
        <translation>初始中心取均值</translation>
    </message>
    <message>
        <source>A centre starts at the mean of the documents within the radius, not at one document.</source>
        <translation>以半径内文档的均值而非单篇文档作为初始中心。</translation>
    </message>
    <message>
        <source>Limit the topics found</source>
        <translation>限制主题数</translation>
    </message>
    <message>
        <source>Find no more topics than the square root of the number of documents.</source>
        <translation>主题数不超过文档数的平方根。</translation>
    </message>
    <message>
        <source>The density rule found one topic. A second centre must lie over {separation:g} times the mean distance from the first, and the farthest document lies at {farthest:.2f} times. Lower “separation”, or give the number of topics.</source>
        <translation>密度规则只找到一个主题。第二个中心与第一个中心的距离须超过平均距离的 {separation:g} 倍，而最远的文档只有 {farthest:.2f} 倍。请调低“separation”，或指定主题数。</translation>
    </message>
    <message>
        <source>Density K-means</source>
        <translation>密度 K-means</translation>
    </message>
    <message>
        <source>Documents that have many close neighbours and lie far from each other become the first centres, which also gives the number of topics. K-means runs from them.</source>
        <translation>选取近邻多且彼此相距远的文档作为初始中心，同时确定主题数，再由此运行 K-means。</translation>
    </message>
    <message>
        <source>the choice of centres when their number is given</source>
        <translation>给定主题数时中心的选法</translation>
    </message>
    <message>
        <source>Density: the documents within radius × m, where m is the mean distance between documents.</source>
        <translation>密度：距离在“半径 × m”以内的文档数，m 为文档间的平均距离。</translation>
    </message>
    <message>
        <source>Crossover rate</source>
        <translation>交叉概率</translation>
    </message>
    <message>
        <source>The chance that a child mixes the centres of two parents.</source>
        <translation>子代混合两个父代中心的概率。</translation>
    </message>
    <message>
        <source>Redraw rate</source>
        <translation>重分配比例</translation>
    </message>
    <message>
        <source>The share of a child&apos;s documents whose topic is drawn anew.</source>
        <translation>子代中重新抽取主题的文档所占的比例。</translation>
    </message>
    <message>
        <source>Redraw slack</source>
        <translation>重分配宽松度</translation>
    </message>
    <message>
        <source>The larger it is, the less a redraw prefers near centres.</source>
        <translation>值越大，重分配时越不偏向较近的中心。</translation>
    </message>
    <message>
        <source>Density seeding</source>
        <translation>按密度初始化</translation>
    </message>
    <message>
        <source>Start one chromosome at the densest documents.</source>
        <translation>用密度最高的文档初始化一条染色体。</translation>
    </message>
    <message>
        <source>Genetic K-means</source>
        <translation>遗传 K-means</translation>
    </message>
    <message>
        <source>Each chromosome is a full set of topic centres, and fitter ones have more children. A child redraws the topics of some documents, mixes its parents&apos; centres and takes one K-means step.</source>
        <translation>每条染色体是一整套主题中心，越优者子代越多。子代重新抽取部分文档的主题，混合父代的中心，再执行一步 K-means。</translation>
    </message>
    <message>
        <source>A document draws topic j with odds cm D − d. d: its distance from centre j; D: the largest.</source>
        <translation>文档按权重 cm D − d 抽取主题 j。d：到中心 j 的距离；D：其中的最大值。</translation>
    </message>
    <message>
        <source>the redraw&apos;s odds, the crossover, the elitism, both rates and the population&apos;s size</source>
        <translation>重抽的概率、交叉、精英保留、两个比率和种群规模</translation>
    </message>
    <message>
        <source>Stop when less than this share of the documents changes topic; 0 never stops early.</source>
        <translation>改变主题的文档少于此比例时停止；0 表示不提前停止。</translation>
    </message>
    <message>
        <source>K-means</source>
        <translation>K-means</translation>
    </message>
    <message>
        <source>Each document joins its nearest centre, and each centre moves to the mean of its documents. It is quick, and stops at the first grouping that it cannot improve.</source>
        <translation>每篇文档归入最近的中心，每个中心再移到所属文档的均值处。速度快，但遇到第一个无法改进的划分就会停止。</translation>
    </message>
    <message>
        <source>c ← Σ x / n, over the n documents x that are nearest to the centre c.</source>
        <translation>c ← Σ x / n，对离中心 c 最近的 n 篇文档 x 求和。</translation>
    </message>
    <message>
        <source>K-means with restarts</source>
        <translation>多次重启的 K-means</translation>
    </message>
    <message>
        <source>K-means starts afresh in each iteration, and the best result is kept. A search that cannot beat this at the same cost gains nothing from its own update.</source>
        <translation>K-means 在每次迭代时重新开始，并保留最好的结果。若一种搜索在相同开销下胜不过它，其更新规则就没有带来好处。</translation>
    </message>
    <message>
        <source>How many times to start afresh after the first run.</source>
        <translation>第一次运行之后再重新开始多少次。</translation>
    </message>
    <message>
        <source>Mutation rate</source>
        <translation>变异概率</translation>
    </message>
    <message>
        <source>The chance that a child gives up one topic and splits another.</source>
        <translation>子代放弃一个主题并拆分另一个主题的概率。</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>预分组数</translation>
    </message>
    <message>
        <source>A large collection is first searched as about this many tight groups of documents; 0 never does so.</source>
        <translation>文档很多时，先合成大约这么多个紧密的小组再寻优；0 表示不预分组。</translation>
    </message>
    <message>
        <source>Memetic</source>
        <translation>模因算法</translation>
    </message>
    <message>
        <source>A few good groupings exchange topics, and each child is improved by moving single documents. It finds the tightest topics of all the methods here.</source>
        <translation>几个较好的划分相互交换主题，再通过逐篇移动文档改进每个子代。在所有方法中，它找到的主题最紧凑。</translation>
    </message>
    <message>
        <source>Inertia</source>
        <translation>惯性权重</translation>
    </message>
    <message>
        <source>The share of its velocity that a particle keeps.</source>
        <translation>粒子保留原有速度的比例。</translation>
    </message>
    <message>
        <source>Inertia decay</source>
        <translation>惯性衰减</translation>
    </message>
    <message>
        <source>The inertia is multiplied by this after each iteration.</source>
        <translation>每次迭代后，惯性权重乘以此值。</translation>
    </message>
    <message>
        <source>Own pull</source>
        <translation>个体学习因子</translation>
    </message>
    <message>
        <source>How strongly a particle is drawn to its own best position.</source>
        <translation>粒子被自身最优位置吸引的强度。</translation>
    </message>
    <message>
        <source>Swarm pull</source>
        <translation>群体学习因子</translation>
    </message>
    <message>
        <source>How strongly a particle is drawn to the swarm&apos;s best position.</source>
        <translation>粒子被群体最优位置吸引的强度。</translation>
    </message>
    <message>
        <source>K-means iterations</source>
        <translation>K-means 迭代次数</translation>
    </message>
    <message>
        <source>How many of the iterations, at most half, are left to K-means at the end.</source>
        <translation>最后留给 K-means 的迭代次数，最多占总数的一半。</translation>
    </message>
    <message>
        <source>Ring neighbours</source>
        <translation>环上邻居数</translation>
    </message>
    <message>
        <source>A particle follows the best of this many on either side of it; 0 follows the whole swarm&apos;s best.</source>
        <translation>粒子跟随左右各这么多个邻居中的最优者；0 表示跟随全群最优。</translation>
    </message>
    <message>
        <source>Pull whole centres</source>
        <translation>按整个中心牵引</translation>
    </message>
    <message>
        <source>Draw the random pulls once for each centre, not for each of its coordinates.</source>
        <translation>每个中心只抽一次随机牵引系数，而不是每个坐标各抽一次。</translation>
    </message>
    <message>
        <source>PSO</source>
        <translation>PSO</translation>
    </message>
    <message>
        <source>Particle swarm</source>
        <translation>粒子群</translation>
    </message>
    <message>
        <source>Each particle is a full set of topic centres. It flies towards the best position that it has seen and the best that its neighbours have seen.</source>
        <translation>每个粒子是一整套主题中心。它飞向自己到过的最优位置和邻居到过的最优位置。</translation>
    </message>
    <message>
        <source>v ← w v + c1 r (p − x) + c2 r (g − x), x ← x + v. p: own best; g: neighbours&apos; best; r: random.</source>
        <translation>v ← w v + c1 r (p − x) + c2 r (g − x)，x ← x + v。p：自身最优；g：邻居最优；r：随机数。</translation>
    </message>
    <message>
        <source>the first velocity, and how the random factors are drawn</source>
        <translation>初速度和随机系数的抽法</translation>
    </message>
    <message>
        <source>Particle swarm + K-means</source>
        <translation>粒子群 + K-means</translation>
    </message>
    <message>
        <source>A particle swarm looks widely for good topic centres. K-means then sharpens the best particle.</source>
        <translation>先由粒子群大范围寻找好的主题中心，再用 K-means 细化最优粒子。</translation>
    </message>
    <message>
        <source>Immune particle swarm + K-means</source>
        <translation>免疫粒子群 + K-means</translation>
    </message>
    <message>
        <source>Before each move of a particle swarm, its best particles are cloned with small changes and good clones replace the worst. K-means then sharpens the best particle.</source>
        <translation>粒子群每次移动前，克隆最优的粒子并略加变异，用好的克隆体替换最差的粒子；最后用 K-means 细化最优粒子。</translation>
    </message>
    <message>
        <source>Grid</source>
        <translation>网格</translation>
    </message>
    <message>
        <source>The map&apos;s size, such as 10x10; “line” has one unit a topic, and “auto” is a square to suit the data.</source>
        <translation>网络的大小，如 10x10；“line”表示每个主题一个神经元，“auto”表示按数据量选用正方形网格。</translation>
    </message>
    <message>
        <source>Hexagonal grid</source>
        <translation>六边形网格</translation>
    </message>
    <message>
        <source>Each unit has six neighbours, not four.</source>
        <translation>每个神经元有六个邻居，而不是四个。</translation>
    </message>
    <message>
        <source>Learning rate</source>
        <translation>学习率</translation>
    </message>
    <message>
        <source>How far the winner moves towards a document in the first epoch; it falls from there.</source>
        <translation>第一轮中获胜神经元向文档移动的幅度，此后逐轮减小。</translation>
    </message>
    <message>
        <source>First radius</source>
        <translation>初始半径</translation>
    </message>
    <message>
        <source>How many units from the winner still learn at first; 0 takes half the grid&apos;s longer side.</source>
        <translation>开始时距获胜神经元多少格以内的神经元也参与学习；0 表示取网格长边的一半。</translation>
    </message>
    <message>
        <source>Least rate</source>
        <translation>最小学习率</translation>
    </message>
    <message>
        <source>Training stops when the learning rate falls below this.</source>
        <translation>学习率低于此值时停止训练。</translation>
    </message>
    <message>
        <source>A {grid} grid has too few units for {k} topics.</source>
        <translation>{grid} 网格的神经元太少，分不出 {k} 个主题。</translation>
    </message>
    <message>
        <source>Units on a grid compete for each document, and the winner and its neighbours move towards it. Similar documents end up close together, and the units are grouped into topics.</source>
        <translation>网格上的神经元竞争每篇文档，获胜者及其邻居向该文档靠拢。相似的文档最终彼此相邻，再把神经元归并为主题。</translation>
    </message>
    <message>
        <source>How many epochs to train for.</source>
        <translation>训练多少轮。</translation>
    </message>
    <message>
        <source>u ← u + rate log2(1 + 1/t) exp(−d) (x − u). u: a unit; d: its steps from the winner; t: epoch.</source>
        <translation>u ← u + 学习率 × log2(1 + 1/t) exp(−d) (x − u)。u：神经元；d：它与获胜神经元的距离；t：轮次。</translation>
    </message>
    <message>
        <source>how the learning rate and the radius fall</source>
        <translation>学习率和半径的衰减方式</translation>
    </message>
    <message>
        <source>Reach</source>
        <translation>收敛因子初值</translation>
    </message>
    <message>
        <source>How far from the leaders a wolf may land at first; it falls to 0 over the run.</source>
        <translation>开始时灰狼的落点最多可离头狼多远；运行中逐渐降到 0。</translation>
    </message>
    <message>
        <source>Leaders&apos; pull</source>
        <translation>头狼学习因子</translation>
    </message>
    <message>
        <source>How strongly a wolf is drawn to the leaders.</source>
        <translation>狼被头狼吸引的强度。</translation>
    </message>
    <message>
        <source>One leader a centre</source>
        <translation>每个中心跟随一只头狼</translation>
    </message>
    <message>
        <source>Each centre of a wolf follows one leader, drawn at random, and not the mean of all three.</source>
        <translation>狼的每个中心跟随随机选出的一只头狼，而不是三只头狼的平均。</translation>
    </message>
    <message>
        <source>Grey wolves</source>
        <translation>灰狼优化</translation>
    </message>
    <message>
        <source>Each wolf is a full set of topic centres. The pack closes in on its three best positions, roaming widely at first and then less and less.</source>
        <translation>每只灰狼是一整套主题中心。狼群向三个最优位置围拢，起初大范围游走，随后逐渐收拢。</translation>
    </message>
    <message>
        <source>x ← Σ (L − (2 a r − a) |2 r L − x|) / 3, over the leaders L. a falls to 0; r: random.</source>
        <translation>x ← Σ (L − (2 a r − a) |2 r L − x|) / 3，对三只头狼 L 求和。a 递减至 0；r：随机数。</translation>
    </message>
    <message>
        <source>the first positions and the bounds</source>
        <translation>初始位置和搜索范围</translation>
    </message>
    <message>
        <source>Immune swarm wolves</source>
        <translation>免疫粒子群灰狼</translation>
    </message>
    <message>
        <source>The best wolves are cloned with small changes, and good clones replace the worst. The pack then flies towards its three leaders with a velocity, as a particle swarm does.</source>
        <translation>克隆最优的灰狼并略加变异，用好的克隆体替换最差的灰狼；随后狼群像粒子群那样，带着速度飞向三只头狼。</translation>
    </message>
    <message>
        <source>v ← w (v + Σ 2 r r (y − x)), x ← x + v. y: the point that each leader guides to; r: random.</source>
        <translation>v ← w (v + Σ 2 r r (y − x))，x ← x + v。y：各头狼指引的位置；r：随机数。</translation>
    </message>
    <message>
        <source>the start, the bounds, the velocity, the cloning and where K-means comes in</source>
        <translation>初始位置、搜索范围、速度公式、克隆过程和 K-means 的结合方式</translation>
    </message>
    <message>
        <source>distance-sum</source>
        <translation>距离和</translation>
    </message>
    <message>
        <source>Cloning rounds</source>
        <translation>克隆轮数</translation>
    </message>
    <message>
        <source>How many times the best candidates are cloned before each move.</source>
        <translation>每次移动前克隆最优个体的次数。</translation>
    </message>
    <message>
        <source>Elite share</source>
        <translation>精英比例</translation>
    </message>
    <message>
        <source>The share of the population that is cloned.</source>
        <translation>种群中被克隆的个体所占的比例。</translation>
    </message>
    <message>
        <source>The fitness “{name}” gave {value}, which is not a finite number.</source>
        <translation>适应度“{name}”的结果是 {value}，不是有限的数。</translation>
    </message>
    <message>
        <source>{k} topics were asked for, but the number of different texts is {count}.</source>
        <translation>要求 {k} 个主题，但互不相同的文本只有 {count} 篇。</translation>
    </message>
    <message>
        <source>The evaluation budget is {budget}, but this method needs {needed} to start.</source>
        <translation>评估预算为 {budget}，但此方法至少需要 {needed} 才能开始。</translation>
    </message>
    <message>
        <source>This search needs {needed:.3g} GB of memory, and the limit is {limit:g} GB. Reduce the population or grid, the number of topics or the number of terms, or raise “memory”.</source>
        <translation>此次寻优需要 {needed:.3g} GB 内存，而上限为 {limit:g} GB。请减小种群规模、网格、主题数或特征词数，或调高内存上限（memory）。</translation>
    </message>
    <message>
        <source>Cui Zhigang, Wuhan University, on hybrid genetic K-means with density-chosen centres</source>
        <translation>Cui Zhigang（武汉大学）关于按密度选取中心的混合遗传 K-means 的论文</translation>
    </message>
    <message>
        <source>Population</source>
        <translation>种群规模</translation>
    </message>
    <message>
        <source>How many candidate groupings are searched side by side.</source>
        <translation>同时参与寻优的候选划分个数。</translation>
    </message>
    <message>
        <source>The most iterations to run.</source>
        <translation>最多迭代多少次。</translation>
    </message>
    <message>
        <source>Evaluation budget</source>
        <translation>评估预算</translation>
    </message>
    <message>
        <source>The most passes over the documents, local steps included; 0 sets no limit.</source>
        <translation>最多遍历文档多少次，含局部优化；0 表示不限。</translation>
    </message>
    <message>
        <source>Tolerance</source>
        <translation>收敛容差</translation>
    </message>
    <message>
        <source>Stop when the best fitness improves by no more than this share; 0 never stops early.</source>
        <translation>最优适应度的改进不超过此比例时停止；0 表示不提前停止。</translation>
    </message>
    <message>
        <source>Patience</source>
        <translation>容忍代数</translation>
    </message>
    <message>
        <source>The number of iterations over which the tolerance is applied.</source>
        <translation>按连续多少次迭代的改进来判断是否达到收敛容差。</translation>
    </message>
    <message>
        <source>Fitness</source>
        <translation>适应度</translation>
    </message>
    <message>
        <source>What is lowered: the sum of distances to the centres, their mean by topic, or their squares.</source>
        <translation>要最小化的目标：文档到中心的距离之和、按主题平均的距离，或距离的平方和。</translation>
    </message>
    <message>
        <source>Distance</source>
        <translation>距离</translation>
    </message>
    <message>
        <source>How far a document is from a centre.</source>
        <translation>文档与中心之间距离的度量方式。</translation>
    </message>
    <message>
        <source>cosine</source>
        <translation>余弦</translation>
    </message>
    <message>
        <source>euclidean</source>
        <translation>欧氏</translation>
    </message>
    <message>
        <source>normalised-euclidean</source>
        <translation>归一化欧氏距离</translation>
    </message>
    <message>
        <source>minkowski</source>
        <translation>闵可夫斯基距离</translation>
    </message>
    <message>
        <source>Minkowski order</source>
        <translation>闵可夫斯基阶数</translation>
    </message>
    <message>
        <source>The power in the Minkowski distance: 1 gives the Manhattan distance, and 2 the Euclidean.</source>
        <translation>闵可夫斯基距离中的幂次：1 为曼哈顿距离，2 为欧氏距离。</translation>
    </message>
    <message>
        <source>First centres</source>
        <translation>初始中心</translation>
    </message>
    <message>
        <source>Documents that lie far apart, random documents, or uniform values within each term&apos;s range.</source>
        <translation>取彼此远离的文档、随机文档，或在各特征词的取值范围内均匀取值。</translation>
    </message>
    <message>
        <source>spread</source>
        <translation>分散选取</translation>
    </message>
    <message>
        <source>documents</source>
        <translation>随机文档</translation>
    </message>
    <message>
        <source>uniform</source>
        <translation>均匀取值</translation>
    </message>
    <message>
        <source>Local step</source>
        <translation>局部优化</translation>
    </message>
    <message>
        <source>What improves each candidate: nothing, one K-means step, or moves of single documents.</source>
        <translation>改进每个候选解的方式：不改进、执行一步 K-means，或逐篇移动文档。</translation>
    </message>
    <message>
        <source>kmeans</source>
        <translation>一步 K-means</translation>
    </message>
    <message>
        <source>moves</source>
        <translation>逐篇移动</translation>
    </message>
    <message>
        <source>Match centres</source>
        <translation>对齐中心</translation>
    </message>
    <message>
        <source>Put the centres of all candidates in the same order before they are combined.</source>
        <translation>组合候选解之前，先把各自的中心排成相同的顺序。</translation>
    </message>
    <message>
        <source>Keep distinct</source>
        <translation>保持互异</translation>
    </message>
    <message>
        <source>A new candidate is kept only if it is better than the one it replaces, and unlike all others.</source>
        <translation>新候选解须优于被它替换的解，且与其他解都不相同，才会保留。</translation>
    </message>
    <message>
        <source>Memory limit (GB)</source>
        <translation>内存上限（GB）</translation>
    </message>
    <message>
        <source>A search that needs more memory than this is refused before it starts.</source>
        <translation>所需内存超过此值的寻优不会启动。</translation>
    </message>
    <message>
        <source>Final polish</source>
        <translation>最终微调</translation>
    </message>
    <message>
        <source>After the search, move single documents wherever their own words fit better.</source>
        <translation>寻优结束后，按各文档自身的用词，把它移到更合适的主题。</translation>
    </message>
    <message>
        <source>There is no method file “{path}”.</source>
        <translation>找不到方法文件“{path}”。</translation>
    </message>
    <message>
        <source>“{path}” declares no method and no fitness.</source>
        <translation>“{path}”中没有声明任何方法或适应度。</translation>
    </message>
    <message>
        <source>This method comes from a file that is not loaded.</source>
        <translation>此方法来自一个尚未加载的文件。</translation>
    </message>
    <message>
        <source>“{name}” comes from a method file. Load that file, or choose something else.</source>
        <translation>“{name}”来自方法文件。请加载该文件，或另选一项。</translation>
    </message>
    <message>
        <source>“{name}” cannot be declared. Choose a new name of small letters, digits and hyphens.</source>
        <translation>不能声明“{name}”。请用小写字母、数字和连字符另取一个名称。</translation>
    </message>
    <message>
        <source>“{path}” failed at line {line}: {cause}</source>
        <translation>“{path}”在第 {line} 行出错：{cause}</translation>
    </message>
    <message>
        <source>Variant</source>
        <translation>算法版本</translation>
    </message>
    <message>
        <source>From none of the papers</source>
        <translation>非论文方法</translation>
    </message>
    <message>
        <source>Our reconstruction</source>
        <translation>本程序的重建</translation>
    </message>
    <message>
        <source>Repaired form</source>
        <translation>修正版</translation>
    </message>
    <message>
        <source>Differs from the paper</source>
        <translation>与论文不同</translation>
    </message>
    <message>
        <source>{method} is from none of the papers.</source>
        <translation>{method} 不出自这几篇论文。</translation>
    </message>
    <message>
        <source>{method} ran as we reconstruct it: the paper names it, but never defines it.</source>
        <translation>{method} 按本程序的重建运行：论文只提到其名称，没有给出定义。</translation>
    </message>
    <message>
        <source>{method} ran as published.</source>
        <translation>{method} 按论文原版运行。</translation>
    </message>
    <message>
        <source>{method} ran in its repaired form, which differs from the paper in {differences}.</source>
        <translation>{method} 按修正版运行，与论文的不同之处：{differences}。</translation>
    </message>
    <message>
        <source>{method} ran with settings that differ from the paper: {differences}.</source>
        <translation>{method} 运行时的设置与论文不同：{differences}。</translation>
    </message>
    <message>
        <source>All of {method} is our reconstruction.</source>
        <translation>{method} 完全是本程序的重建。</translation>
    </message>
    <message>
        <source>In {method}, we reconstructed {parts}.</source>
        <translation>{method} 中由本程序重建的部分：{parts}。</translation>
    </message>
    <message>
        <source>Polishing</source>
        <translation>正在微调</translation>
    </message>
    <message>
        <source>After the search, the polish moved {moved:,} of {total:,} texts to another topic.</source>
        <translation>搜索结束后，最终微调把 {total:,} 条文本中的 {moved:,} 条移到了别的主题。</translation>
    </message>
    <message>
        <source>Choosing the number of topics</source>
        <translation>正在确定主题数</translation>
    </message>
    <message>
        <source>No document has usable text: all are blank, non-answers, numbers or stop words.</source>
        <translation>没有可用的文本：所有文档都是空白、无效回答、数字或停用词。</translation>
    </message>
    <message>
        <source>Arranging topics</source>
        <translation>正在构建主题层次</translation>
    </message>
    <message>
        <source>This looks like feedback, so each point in an answer was coded, with its tone.</source>
        <translation>这些文本像是反馈意见，因此对每条回答中的各个要点分别编码，并判断了褒贬。</translation>
    </message>
    <message>
        <source>The collection is small (different texts: {count}), so read the topics with care.</source>
        <translation>文档较少（互不相同的文本只有 {count} 篇），主题仅供参考。</translation>
    </message>
    <message>
        <source>One topic holds {share:.0%} of the documents. Try splitting it, or more topics.</source>
        <translation>有一个主题占了 {share:.0%} 的文档。可以试着拆分它，或增加主题数。</translation>
    </message>
    <message>
        <source>Documents added: {added:,}. Changed and read again: {changed:,}. Fitting no topic: {misfits:,}. Files skipped: {skipped:,}.</source>
        <translation>已添加文档：{added:,}。有改动并已重新读取：{changed:,}。不属于任何主题：{misfits:,}。跳过的文件：{skipped:,}。</translation>
    </message>
    <message>
        <source>There is nothing new that can be read.</source>
        <translation>没有可读取的新内容。</translation>
    </message>
    <message>
        <source>Documents added: {added:,}. Fitting no topic: {misfits:,}. Files skipped: {skipped:,}.</source>
        <translation>已添加 {added:,} 篇文档，其中 {misfits:,} 篇不属于任何主题。跳过了 {skipped:,} 个文件。</translation>
    </message>
    <message>
        <source>“{path}” is a project with its texts. Choose another name for the copy.</source>
        <translation>“{path}”是一个含有文本的项目。请为副本另取一个名称。</translation>
    </message>
    <message>
        <source>The codebook “{path}” needs a column headed “name”.</source>
        <translation>编码表“{path}”需要有一列以“名称”为表头。</translation>
    </message>
    <message>
        <source>The codebook “{path}” must name each topic once, and at most {most:,}; see “{name}”.</source>
        <translation>编码表“{path}”中的主题不能重名，且最多 {most:,} 个；请检查“{name}”。</translation>
    </message>
    <message>
        <source>The codebook “{path}” names no topic.</source>
        <translation>编码表“{path}”中没有主题。</translation>
    </message>
    <message>
        <source>“{path}” does not exist or cannot be reached.</source>
        <translation>“{path}”不存在或无法访问。</translation>
    </message>
    <message>
        <source>“{name}” has no column “{column}”. Choose the one that holds these answers: {names}.</source>
        <translation>“{name}”中没有“{column}”列。请选择存放这些回答的列：{names}。</translation>
    </message>
    <message>
        <source>{first} to {last}</source>
        <translation>{first} 至 {last}</translation>
    </message>
    <message>
        <source>question</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>tone</source>
        <translation>褒贬</translation>
    </message>
    <message>
        <source>search by meaning</source>
        <translation>按语义搜索</translation>
    </message>
    <message>
        <source>search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>; </source>
        <translation>；</translation>
    </message>
    <message>
        <source>A matrix has no words, so it cannot be added or added to.</source>
        <translation>矩阵不含文字，既不能添加到项目中，也不能向其中添加文档。</translation>
    </message>
    <message>
        <source>Describe topic</source>
        <translation>修改主题说明</translation>
    </message>
    <message>
        <source>Change theme</source>
        <translation>更改大类</translation>
    </message>
    <message>
        <source>Change rule</source>
        <translation>更改规则</translation>
    </message>
    <message>
        <source>Import codebook</source>
        <translation>导入编码表</translation>
    </message>
    <message>
        <source>Merge topics</source>
        <translation>合并主题</translation>
    </message>
    <message>
        <source>Delete topics</source>
        <translation>删除主题</translation>
    </message>
    <message>
        <source>Forget hand edits</source>
        <translation>忽略手动修改</translation>
    </message>
    <message>
        <source>Change the number of topics</source>
        <translation>更改主题数</translation>
    </message>
    <message>
        <source>Move documents</source>
        <translation>移动文档</translation>
    </message>
    <message>
        <source>Move passages</source>
        <translation>移动片段</translation>
    </message>
    <message>
        <source>Add topic</source>
        <translation>添加主题</translation>
    </message>
    <message>
        <source>Learn from corrections</source>
        <translation>从修改中学习</translation>
    </message>
    <message>
        <source>Pin quote</source>
        <translation>固定引文</translation>
    </message>
    <message>
        <source>Veto quote</source>
        <translation>排除引文</translation>
    </message>
    <message>
        <source>Release quote</source>
        <translation>取消固定或排除引文</translation>
    </message>
    <message>
        <source>At least one topic must remain.</source>
        <translation>至少要保留一个主题。</translation>
    </message>
    <message>
        <source>set aside by hand</source>
        <translation>手动设为未归类</translation>
    </message>
    <message>
        <source>no usable text</source>
        <translation>没有可用文本</translation>
    </message>
    <message>
        <source>speaks of no topic</source>
        <translation>未涉及任何主题</translation>
    </message>
    <message>
        <source>There is no project “{path}”.</source>
        <translation>项目“{path}”不存在。</translation>
    </message>
    <message>
        <source>“{path}” is already open in Leiju. Close it there first.</source>
        <translation>“{path}”已在类聚中打开，请先在那里关闭。</translation>
    </message>
    <message>
        <source>“{path}” was saved by a newer version of Leiju. Update Leiju to open it.</source>
        <translation>“{path}”由更新版本的类聚保存，请升级后再打开。</translation>
    </message>
    <message>
        <source>“{path}” is damaged, or is not a Leiju project.</source>
        <translation>“{path}”已损坏，或不是类聚项目。</translation>
    </message>
    <message>
        <source>“{path}” is read-only, so the change is not saved. Save it under another name.</source>
        <translation>“{path}”是只读的，修改未能保存。请另存为其他名称。</translation>
    </message>
    <message>
        <source>“{path}” was changed by another program, so your change is not saved. Save to keep both versions.</source>
        <translation>“{path}”已被其他程序修改，因此你的更改尚未保存。执行“保存”可同时保留两个版本。</translation>
    </message>
    <message>
        <source>“{path}” could not be read or written. Check that its drive is there and not full.</source>
        <translation>无法读写“{path}”。请确认所在磁盘已连接且未满。</translation>
    </message>
    <message>
        <source>Opening the project</source>
        <translation>正在打开项目</translation>
    </message>
    <message>
        <source>other version</source>
        <translation>其他版本</translation>
    </message>
    <message>
        <source>Saving the project</source>
        <translation>正在保存项目</translation>
    </message>
    <message>
        <source>A rule needs words to search for.</source>
        <translation>规则中需要有要搜索的词。</translation>
    </message>
    <message>
        <source>Select at least two topics to merge.</source>
        <translation>请至少选中两个主题再合并。</translation>
    </message>
    <message>
        <source>The documents of “{name}” are too alike to be split.</source>
        <translation>“{name}”中的文档过于相似，无法拆分。</translation>
    </message>
    <message>
        <source>Every document fits a topic.</source>
        <translation>每篇文档都有合适的主题。</translation>
    </message>
    <message>
        <source>A topic needs a name.</source>
        <translation>主题名称不能为空。</translation>
    </message>
    <message>
        <source>Another topic is already called “{name}”. Merge the two, or choose another name.</source>
        <translation>已有名为“{name}”的主题。请合并两者，或换一个名称。</translation>
    </message>
    <message>
        <source>“{path}” holds a codebook and no documents. Import it as a codebook (--codebook).</source>
        <translation>“{path}”只含编码表，不含文档。请把它作为编码表导入（--codebook）。</translation>
    </message>
    <message>
        <source>“{path}” holds none of the files that this project is missing.</source>
        <translation>“{path}”中没有本项目缺失的文件。</translation>
    </message>
    <message>
        <source>Skipped “{name}”. {why}</source>
        <translation>已跳过“{name}”。{why}</translation>
    </message>
    <message>
        <source>“{name}” cannot be read. {why}</source>
        <translation>无法读取“{name}”。{why}</translation>
    </message>
    <message>
        <source>None of the {count} files can be read. The first is “{name}”. {why}</source>
        <translation>{count} 个文件均无法读取，第一个是“{name}”。{why}</translation>
    </message>
    <message>
        <source>subfolder</source>
        <translation>子文件夹</translation>
    </message>
    <message>
        <source>type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>encoding</source>
        <translation>编码</translation>
    </message>
    <message>
        <source>title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>author</source>
        <translation>作者</translation>
    </message>
    <message>
        <source>date</source>
        <translation>日期</translation>
    </message>
    <message>
        <source>size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>pages</source>
        <translation>页数</translation>
    </message>
    <message>
        <source>sender</source>
        <translation>发送者</translation>
    </message>
    <message>
        <source>recipient</source>
        <translation>收件人</translation>
    </message>
    <message>
        <source>attachments</source>
        <translation>附件</translation>
    </message>
    <message>
        <source>authors</source>
        <translation>全部作者</translation>
    </message>
    <message>
        <source>year</source>
        <translation>年份</translation>
    </message>
    <message>
        <source>journal</source>
        <translation>期刊</translation>
    </message>
    <message>
        <source>keywords</source>
        <translation>关键词</translation>
    </message>
    <message>
        <source>speakers</source>
        <translation>发言人</translation>
    </message>
    <message>
        <source>time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>file</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>recognised pages</source>
        <translation>已识别页数</translation>
    </message>
    <message>
        <source>“{label}” is no known encoding; try utf-8, gbk, big5, utf-16 or windows-1252.</source>
        <translation>无法识别编码“{label}”；可试试 utf-8、gbk、big5、utf-16 或 windows-1252。</translation>
    </message>
    <message>
        <source>It is too large: it holds more than {limit:,} messages. Export them in several parts.</source>
        <translation>文件过大：邮件超过 {limit:,} 封。请分批导出。</translation>
    </message>
    <message>
        <source>There are no files to read in “{name}”.</source>
        <translation>“{name}”中没有可读取的文件。</translation>
    </message>
    <message>
        <source>“{name}” has no subfolders to take the classes from.</source>
        <translation>“{name}”中没有可作为类别的子文件夹。</translation>
    </message>
    <message>
        <source>No row has “{values}” under “{name}”; its commonest values are {found}.</source>
        <translation>没有“{name}”为“{values}”的行；该列最常见的值是 {found}。</translation>
    </message>
    <message>
        <source>It is too large: over {files:,} files, or archives over {depth} deep. Unpack it first.</source>
        <translation>压缩包过大：文件超过 {files:,} 个，或嵌套超过 {depth} 层。请先解压。</translation>
    </message>
    <message>
        <source>It is not a CLUTO matrix, or its rows do not agree with the sizes in its first line.</source>
        <translation>这不是 CLUTO 矩阵，或其内容与首行声明的大小不符。</translation>
    </message>
    <message>
        <source>The number of classes in “{name}” is {found}, but the number of rows is {rows}.</source>
        <translation>“{name}”中有 {found} 个类别标签，但矩阵有 {rows} 行。</translation>
    </message>
    <message>
        <source>It is too large: it has more than {limit:,} pixels. Save a smaller copy.</source>
        <translation>图片过大：超过 {limit:,} 像素。请另存一份较小的副本。</translation>
    </message>
    <message>
        <source>It is damaged: line {line} is not valid JSON. Correct it, or export it again.</source>
        <translation>文件已损坏：第 {line} 行不是有效的 JSON。请修正或重新导出。</translation>
    </message>
    <message>
        <source>The workbook has no sheet “{name}”; its sheets are {names}.</source>
        <translation>工作簿中没有工作表“{name}”；现有的工作表是 {names}。</translation>
    </message>
    <message>
        <source>Stray cells at the very edge of a sheet were left out: {cells}.</source>
        <translation>已忽略位于工作表最边缘的零星单元格：{cells}。</translation>
    </message>
    <message>
        <source>Files that hold messages or records: {files:,}. They give {count:,} documents; you can choose one document a file instead.</source>
        <translation>有 {files:,} 个文件含有多条消息或记录，共读出 {count:,} 篇文档；也可以改为每个文件一篇文档。</translation>
    </message>
    <message>
        <source>Empty files: {count:,}, such as {names}. They count as blank documents.</source>
        <translation>有 {count:,} 个空文件，例如 {names}，已按空白文档计。</translation>
    </message>
    <message>
        <source>Scans and pictures whose text was recognised: {count:,}. Some words may be misread.</source>
        <translation>已识别 {count:,} 份扫描件或图片中的文字，个别字词可能有误。</translation>
    </message>
    <message>
        <source>Scanned pages left unread: {pages:,}, in {count:,} of the documents. A topic needs only the first pages; you can ask for more.</source>
        <translation>{count:,} 篇文档中还有 {pages:,} 个扫描页未识别。判断主题只需前几页；如有需要，可以增加识别页数。</translation>
    </message>
    <message>
        <source>Arabic</source>
        <translation>阿拉伯语</translation>
    </message>
    <message>
        <source>Czech</source>
        <translation>捷克语</translation>
    </message>
    <message>
        <source>Danish</source>
        <translation>丹麦语</translation>
    </message>
    <message>
        <source>German</source>
        <translation>德语</translation>
    </message>
    <message>
        <source>Greek</source>
        <translation>希腊语</translation>
    </message>
    <message>
        <source>English</source>
        <translation>英文</translation>
    </message>
    <message>
        <source>Spanish</source>
        <translation>西班牙语</translation>
    </message>
    <message>
        <source>Persian</source>
        <translation>波斯语</translation>
    </message>
    <message>
        <source>Finnish</source>
        <translation>芬兰语</translation>
    </message>
    <message>
        <source>French</source>
        <translation>法语</translation>
    </message>
    <message>
        <source>Hindi</source>
        <translation>印地语</translation>
    </message>
    <message>
        <source>Hungarian</source>
        <translation>匈牙利语</translation>
    </message>
    <message>
        <source>Indonesian</source>
        <translation>印尼语</translation>
    </message>
    <message>
        <source>Italian</source>
        <translation>意大利语</translation>
    </message>
    <message>
        <source>Japanese</source>
        <translation>日语</translation>
    </message>
    <message>
        <source>Korean</source>
        <translation>韩语</translation>
    </message>
    <message>
        <source>Dutch</source>
        <translation>荷兰语</translation>
    </message>
    <message>
        <source>Norwegian</source>
        <translation>挪威语</translation>
    </message>
    <message>
        <source>Polish</source>
        <translation>波兰语</translation>
    </message>
    <message>
        <source>Portuguese</source>
        <translation>葡萄牙语</translation>
    </message>
    <message>
        <source>Romanian</source>
        <translation>罗马尼亚语</translation>
    </message>
    <message>
        <source>Russian</source>
        <translation>俄语</translation>
    </message>
    <message>
        <source>Swedish</source>
        <translation>瑞典语</translation>
    </message>
    <message>
        <source>Thai</source>
        <translation>泰语</translation>
    </message>
    <message>
        <source>Turkish</source>
        <translation>土耳其语</translation>
    </message>
    <message>
        <source>Ukrainian</source>
        <translation>乌克兰语</translation>
    </message>
    <message>
        <source>Vietnamese</source>
        <translation>越南语</translation>
    </message>
    <message>
        <source>Chinese</source>
        <translation>中文</translation>
    </message>
    <message>
        <source>Recognising text in scans</source>
        <translation>正在识别扫描件中的文字</translation>
    </message>
    <message>
        <source>The number of pages to recognise cannot be {count}.</source>
        <translation>识别页数不能是 {count}。</translation>
    </message>
    <message>
        <source>Documents of over {limit:,} characters: {count}, such as “{name}”. Only that much of each decides its topic.</source>
        <translation>有 {count} 篇文档超过 {limit:,} 个字符，例如“{name}”。超出的部分不参与判断主题。</translation>
    </message>
    <message>
        <source>Choose a folder, a table or some files to read.</source>
        <translation>请选择要读取的文件夹、表格或文件。</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>有密码</translation>
    </message>
    <message>
        <source>No text layer</source>
        <translation>无文字层</translation>
    </message>
    <message>
        <source>No text</source>
        <translation>没有文字</translation>
    </message>
    <message>
        <source>Damaged</source>
        <translation>已损坏</translation>
    </message>
    <message>
        <source>Unsupported</source>
        <translation>不支持</translation>
    </message>
    <message>
        <source>Unreadable</source>
        <translation>无法读取</translation>
    </message>
    <message>
        <source>Too large</source>
        <translation>过大</translation>
    </message>
    <message>
        <source>It needs a password. Open it and save a copy without one.</source>
        <translation>文件有密码。请打开后另存一份不带密码的副本。</translation>
    </message>
    <message>
        <source>It has no text layer that can be read, and text recognition was off or skipped.</source>
        <translation>该文件没有可读取的文字层，而文字识别已关闭或被跳过。</translation>
    </message>
    <message>
        <source>It is a scan or a picture. To have its text recognised, save it as a file of its own.</source>
        <translation>这是扫描件或图片。如需识别其中的文字，请把它另存为单独的文件。</translation>
    </message>
    <message>
        <source>No text was found in it.</source>
        <translation>没有在其中找到文字。</translation>
    </message>
    <message>
        <source>It has no text layer, and no text could be recognised in it.</source>
        <translation>该文件没有文字层，也未能识别出文字。</translation>
    </message>
    <message>
        <source>It is an Outlook data file. In Outlook, select the messages and drag them into a folder, then open that.</source>
        <translation>这是 Outlook 数据文件。请在 Outlook 中选中邮件，拖到一个文件夹里，再打开该文件夹。</translation>
    </message>
    <message>
        <source>It is damaged or incomplete. Open it in its own program and save it again.</source>
        <translation>文件已损坏或不完整。请用原程序打开并重新保存。</translation>
    </message>
    <message>
        <source>Its text is damaged or in an unusual encoding. Name the encoding, or save it as UTF-8.</source>
        <translation>文本已损坏或使用了少见的编码。请指定编码，或另存为 UTF-8。</translation>
    </message>
    <message>
        <source>Reading it failed or did not end. Open it in its own program and save it again.</source>
        <translation>读取失败或超时。请用原程序打开并重新保存。</translation>
    </message>
    <message>
        <source>This kind of file is unsupported. If it holds text, save it as PDF, Word or plain text.</source>
        <translation>不支持此类文件。如果其中有文字，请另存为 PDF、Word 或纯文本。</translation>
    </message>
    <message>
        <source>The system could not open it ({cause}). Check its permissions, and close it elsewhere.</source>
        <translation>系统无法打开此文件（{cause}）。请检查权限，并在其他程序中关闭它。</translation>
    </message>
    <message>
        <source>It is only in the cloud. Have your sync program keep it on this computer, then read it again.</source>
        <translation>该文件只保存在云端。请让同步软件把它保留在本机，然后重新读取。</translation>
    </message>
    <message>
        <source>It is too large: it holds more than {limit:,} MB. Split it into smaller files.</source>
        <translation>文件过大：内容超过 {limit:,} MB。请拆成几个小文件。</translation>
    </message>
    <message>
        <source>It is too large: it has more than {limit:,} cells. Remove some rows or columns.</source>
        <translation>文件过大：单元格超过 {limit:,} 个。请删去一些行或列。</translation>
    </message>
    <message>
        <source>It is too large for the memory. Split it into smaller files.</source>
        <translation>文件过大，内存不足。请拆成几个小文件。</translation>
    </message>
    <message>
        <source>It is packed by an unusual method. Unpack the archive first.</source>
        <translation>压缩方式不常见，请先解压。</translation>
    </message>
    <message>
        <source>It is not one of the tables with the same columns. Open it by itself.</source>
        <translation>它不属于这批列相同的表格。请单独打开。</translation>
    </message>
    <message>
        <source>Tables with the same columns: {files:,}. Each of their {count:,} rows is a document; you can choose one document a file instead.</source>
        <translation>有 {files:,} 个表格的列相同，其 {count:,} 行各算一篇文档；也可以改为每个文件一篇文档。</translation>
    </message>
    <message>
        <source>No column is left for the text.</source>
        <translation>没有剩余的列可作为文本列。</translation>
    </message>
    <message>
        <source>The table has no rows below its header.</source>
        <translation>表格的标题行下面没有数据。</translation>
    </message>
    <message>
        <source>“{name}” cannot be both the text and the codes.</source>
        <translation>“{name}”不能既是文本列又是编码列。</translation>
    </message>
    <message>
        <source>“{name}” cannot be both the text and the known class.</source>
        <translation>“{name}”不能既是文本列又是已知类别列。</translation>
    </message>
    <message>
        <source>Row {row} cannot be the header of this table.</source>
        <translation>第 {row} 行不能作为此表格的标题行。</translation>
    </message>
    <message>
        <source>The table has no column “{name}”; its columns are {names}.</source>
        <translation>表格中没有“{name}”列；现有的列是 {names}。</translation>
    </message>
    <message>
        <source>The last row is a total, so it was left out.</source>
        <translation>最后一行是合计，已略去。</translation>
    </message>
    <message>
        <source>Other columns hold free text too: {names}. Choose them as text columns to analyse them.</source>
        <translation>以下列也含有自由填写的文本：{names}。如需分析，请把它们选为文本列。</translation>
    </message>
    <message>
        <source>“{name}” stays text: in dates like {example} either the day or the month may be first.</source>
        <translation>“{name}”仍按文本处理：无法判断 {example} 这样的日期是日在前还是月在前。</translation>
    </message>
    <message>
        <source>Rows with more cells than the header: {count}. Their extra cells were read as text.</source>
        <translation>有 {count} 行的单元格多于标题行，多出的部分已作为文本读取。</translation>
    </message>
    <message>
        <source>Row {row} has “{cell}” under “{name}”, which otherwise holds numbers.</source>
        <translation>“{name}”是数值列，但第 {row} 行的内容是“{cell}”。</translation>
    </message>
    <message>
        <source>The table has no text, so its rows are compared by their numbers: {names}.</source>
        <translation>表格中没有文本，因此按以下数值列比较各行：{names}。</translation>
    </message>
    <message>
        <source>Missing numbers: {count}. Each was given the mean of its column.</source>
        <translation>有 {count} 个数值缺失，已用所在列的平均值代替。</translation>
    </message>
    <message>
        <source>Rows with characters that are damaged or in another encoding: {count}.</source>
        <translation>有 {count} 行含有损坏或采用其他编码的字符。</translation>
    </message>
    <message>
        <source>Rows whose ID is empty or repeated: {count}. They were given a number to tell them apart.</source>
        <translation>有 {count} 行的编号为空或重复，已加上序号以便区分。</translation>
    </message>
    <message>
        <source>How topics are searched for.</source>
        <translation>寻找主题所用的方法。</translation>
    </message>
    <message>
        <source>A named set of values.</source>
        <translation>一组预先定好的参数值。</translation>
    </message>
    <message>
        <source>The same seed gives the same result.</source>
        <translation>随机种子相同，结果就相同。</translation>
    </message>
    <message>
        <source>What is coded</source>
        <translation>编码单位</translation>
    </message>
    <message>
        <source>Whole documents, or each point in an answer. auto takes passages for feedback.</source>
        <translation>整篇文档，或回答中的每个要点。选“自动”时，反馈意见按片段编码。</translation>
    </message>
    <message>
        <source>Passages</source>
        <translation>片段</translation>
    </message>
    <message>
        <source>The number of topics is a whole number or auto, not “{given}”.</source>
        <translation>主题数应为整数或 auto，而不是“{given}”。</translation>
    </message>
    <message>
        <source>The number of topics must be at least 1, not {k}.</source>
        <translation>主题数至少为 1，不能是 {k}。</translation>
    </message>
    <message>
        <source>“{path}” needs at least two folders with readable documents to learn from.</source>
        <translation>“{path}”中至少要有两个含可读文档的文件夹，才能从中学习。</translation>
    </message>
    <message>
        <source>Unsorted</source>
        <translation>未归类</translation>
    </message>
    <message>
        <source>Earlier versions</source>
        <translation>较早版本</translation>
    </message>
    <message>
        <source>The last sort was into “{path}”, but its record is no longer there.</source>
        <translation>上次整理的目标是“{path}”，但那里已没有整理记录。</translation>
    </message>
    <message>
        <source>The record of the last sort, “{path}”, is damaged or cannot be read.</source>
        <translation>上次整理的记录“{path}”已损坏或无法读取。</translation>
    </message>
    <message>
        <source>An earlier sort into “{path}” was interrupted. Resume or undo it first.</source>
        <translation>之前到“{path}”的整理被中断了，请先继续或撤销。</translation>
    </message>
    <message>
        <source>copied</source>
        <translation>已复制</translation>
    </message>
    <message>
        <source>moved</source>
        <translation>已移动</translation>
    </message>
    <message>
        <source>already in place</source>
        <translation>已在目标位置</translation>
    </message>
    <message>
        <source>earlier copy moved</source>
        <translation>移动先前的副本</translation>
    </message>
    <message>
        <source>not downloaded</source>
        <translation>尚未下载</translation>
    </message>
    <message>
        <source>renamed</source>
        <translation>已改名</translation>
    </message>
    <message>
        <source>long path</source>
        <translation>路径过长</translation>
    </message>
    <message>
        <source>original stays</source>
        <translation>原件留在原处</translation>
    </message>
    <message>
        <source>Already in place: {count:,}.</source>
        <translation>{count:,} 个文件已在目标位置。</translation>
    </message>
    <message>
        <source>No longer found: {count:,}.</source>
        <translation>{count:,} 个文件已找不到。</translation>
    </message>
    <message>
        <source>Only in the cloud, and left there: {count:,}.</source>
        <translation>仅在云端、保持不动：{count:,}。</translation>
    </message>
    <message>
        <source>Earlier copies that change folder: {count:,}.</source>
        <translation>要更换文件夹的先前副本：{count:,}。</translation>
    </message>
    <message>
        <source>Copied instead, as they are linked from elsewhere or belong to Leiju: {count:,}.</source>
        <translation>因链接自别处或属于类聚自带而改为复制：{count:,}。</translation>
    </message>
    <message>
        <source>Renamed, as the name is taken or not allowed: {count:,}.</source>
        <translation>{count:,} 个文件因重名或名称不合法而改名。</translation>
    </message>
    <message>
        <source>Paths too long for some Windows programs: {count:,}.</source>
        <translation>{count:,} 个路径对部分 Windows 程序来说过长。</translation>
    </message>
    <message>
        <source>Files to move: {count:,}.</source>
        <translation>将移动 {count:,} 个文件。</translation>
    </message>
    <message>
        <source>Files to copy: {count:,}.</source>
        <translation>将复制 {count:,} 个文件。</translation>
    </message>
    <message>
        <source>Space needed: {needed:,.1f} MB of {free:,.0f} MB free.</source>
        <translation>需要 {needed:,.1f} MB，可用空间 {free:,.0f} MB。</translation>
    </message>
    <message>
        <source>No topics are related enough to share a folder. Try more topics.</source>
        <translation>各主题之间关联不大，没有可合放的文件夹。可以试试增加主题数。</translation>
    </message>
    <message>
        <source>“{path}” is not a folder.</source>
        <translation>“{path}”不是文件夹。</translation>
    </message>
    <message>
        <source>Planning the folders</source>
        <translation>正在规划文件夹</translation>
    </message>
    <message>
        <source>These documents are rows of a table, so there are no files to sort.</source>
        <translation>这些文档是表格中的行，没有可整理的文件。</translation>
    </message>
    <message>
        <source>Files sorted: {done:,}. Not sorted: {left:,}. Every file is listed in “{path}”.</source>
        <translation>已整理 {done:,} 个文件，{left:,} 个未整理。完整清单见“{path}”。</translation>
    </message>
    <message>
        <source>The sort is undone. Files that were left as they are: {left:,}.</source>
        <translation>整理已撤销，其中 {left:,} 个文件保持现状。</translation>
    </message>
    <message>
        <source>The sort into “{path}” is undone.</source>
        <translation>到“{path}”的整理已撤销。</translation>
    </message>
    <message>
        <source>Sorting files</source>
        <translation>正在整理文件</translation>
    </message>
    <message>
        <source>New place</source>
        <translation>新位置</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Undoing the sort</source>
        <translation>正在撤销整理</translation>
    </message>
    <message>
        <source>not found</source>
        <translation>未找到</translation>
    </message>
    <message>
        <source>another file has taken the new place</source>
        <translation>新位置已被其他文件占用</translation>
    </message>
    <message>
        <source>the two files now differ, so both are kept</source>
        <translation>两个文件已不相同，均予保留</translation>
    </message>
    <message>
        <source>the original is gone, so the copy is kept</source>
        <translation>原文件已不存在，故保留副本</translation>
    </message>
    <message>
        <source>Searching the text</source>
        <translation>正在查找文本</translation>
    </message>
    <message>
        <source>Word finder</source>
        <translation>分词方式</translation>
    </message>
    <message>
        <source>fast: compiled segmenter and Snowball stems. published: jieba words and Porter stems.</source>
        <translation>快速：编译版分词器和 Snowball 词干提取。论文原版：jieba 分词和 Porter 词干提取。</translation>
    </message>
    <message>
        <source>fast</source>
        <translation>快速</translation>
    </message>
    <message>
        <source>Discount repeats</source>
        <translation>重复内容降权</translation>
    </message>
    <message>
        <source>Count copies and near copies once, and leave out passages that many documents share.</source>
        <translation>重复和近似重复的文档只计一次，并忽略许多文档共有的段落。</translation>
    </message>
    <message>
        <source>Drawing the map</source>
        <translation>正在绘制分布图</translation>
    </message>
    <message>
        <source>Topic {number}</source>
        <translation>主题 {number}</translation>
    </message>
</context>
</TS>
