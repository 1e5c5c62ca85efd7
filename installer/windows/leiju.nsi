; The per-user setup. The build defines VERSION, FOLDER (the frozen program), ICON and SETUP (the output).
Unicode true
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor zlib

!include LogicLib.nsh
!include MUI2.nsh

!define CLASSES "Software\Classes"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Leiju"
!define WINDOW "$INSTDIR\leiju-app.exe"
!define ASSOCIATIONS_CHANGED "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"

Name "$(Name)"
OutFile "${SETUP}"
BrandingText "Leiju ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Leiju"
InstallDirRegKey HKCU "${UNINSTALL}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString Name ${LANG_ENGLISH} "Leiju"
LangString Name ${LANG_SIMPCHINESE} "类聚"
LangString Project ${LANG_ENGLISH} "Leiju project"
LangString Project ${LANG_SIMPCHINESE} "类聚项目"
LangString Cluster ${LANG_ENGLISH} "Cluster with Leiju"
LangString Cluster ${LANG_SIMPCHINESE} "用类聚进行聚类"
LangString Running ${LANG_ENGLISH} "Leiju is running. Close it, then choose Retry."
LangString Running ${LANG_SIMPCHINESE} "类聚正在运行。请先关闭，然后点击“重试”。"

; A running program cannot be opened for writing.
!macro WaitUntilClosed program
  ${DoWhile} ${FileExists} "${program}"
    ClearErrors
    FileOpen $0 "${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDRETRY +2
    Abort
  ${Loop}
!macroend

; Only what the setup put there goes: the folder may hold the user's projects.
!macro RemoveProgram
  !insertmacro WaitUntilClosed "${WINDOW}"
  !insertmacro WaitUntilClosed "$INSTDIR\leiju.exe"
  RMDir /r "$INSTDIR\leiju-runtime"
  Delete "${WINDOW}"
  Delete "$INSTDIR\leiju.exe"
  Delete "$INSTDIR\ucrtbase.dll"
  Delete "$INSTDIR\Licences.txt"
  Delete "$INSTDIR\uninstall.exe"
  Delete "$SMPROGRAMS\Leiju.lnk"
  Delete "$SMPROGRAMS\类聚.lnk"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${FOLDER}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  ; The shortcut starts in this folder, and file dialogs with it.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\$(Name).lnk" "${WINDOW}"

  WriteRegStr HKCU "${CLASSES}\.leiju" "" "Leiju.Project"
  WriteRegStr HKCU "${CLASSES}\Leiju.Project" "" "$(Project)"
  WriteRegStr HKCU "${CLASSES}\Leiju.Project\DefaultIcon" "" "${WINDOW},0"
  WriteRegStr HKCU "${CLASSES}\Leiju.Project\shell\open\command" "" '"${WINDOW}" "%1"'
  WriteRegStr HKCU "${CLASSES}\Directory\shell\Leiju" "" "$(Cluster)"
  WriteRegStr HKCU "${CLASSES}\Directory\shell\Leiju" Icon "${WINDOW},0"
  WriteRegStr HKCU "${CLASSES}\Directory\shell\Leiju\command" "" '"${WINDOW}" "%1"'

  WriteRegStr HKCU "${UNINSTALL}" DisplayName "$(Name)"
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "${WINDOW},0"
  WriteRegStr HKCU "${UNINSTALL}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
  System::Call "${ASSOCIATIONS_CHANGED}"
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${CLASSES}\.leiju"
  DeleteRegKey HKCU "${CLASSES}\Leiju.Project"
  DeleteRegKey HKCU "${CLASSES}\Directory\shell\Leiju"
  DeleteRegKey HKCU "${UNINSTALL}"
  System::Call "${ASSOCIATIONS_CHANGED}"
SectionEnd
