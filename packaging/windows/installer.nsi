; Installs recledger for one user, with no administrator. windows_installer.py defines the names in capitals.
;   /S       silently; the exit status is 0 if it was installed
;   /D=DIR   into this folder (last on the line, without quotes)
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
SetCompressorDictSize 64 ; large enough to see that the two programs are nearly the same
!ifdef SIGNER
  !uninstfinalize 'call "${PYTHON}" "${SIGNER}" "%1"' = 0
!endif

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\recledger"
!define COMMAND_KEY "Software\Microsoft\Windows\CurrentVersion\App Paths\recledger.exe"

Name "recledger"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\recledger"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" "InstallLocation"
BrandingText "recledger ${VERSION}"
AllowSkipFiles off

VIProductVersion "${VERSION_NUMBERS}"
VIAddVersionKey "ProductName" "recledger"
VIAddVersionKey "ProductVersion" "${VERSION}"
VIAddVersionKey "FileVersion" "${VERSION}"
VIAddVersionKey "FileDescription" "recledger installer"
VIAddVersionKey "LegalCopyright" ""

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\recledger-window.exe"
!define MUI_FINISHPAGE_RUN_TEXT "Open recledger"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "recledger will be removed. Your workspaces and settings will be kept."
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"

!macro GiveUp status message
  MessageBox MB_OK|MB_ICONSTOP "${message}" /SD IDOK
  SetErrorLevel ${status}
  Quit
!macroend

; Windows will not open a running program's file for writing.
!macro WaitUntilClosed program
  ${DoWhile} ${FileExists} "$INSTDIR\${program}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "recledger is open. Close it, and try again." /SD IDCANCEL IDCANCEL`
      SetErrorLevel 3
      Quit
    ${EndIf}
  ${Loop}
!macroend

; Only what was installed, by name: someone may keep a workspace in the same folder.
!macro RemoveProgram
  !insertmacro WaitUntilClosed "recledger-window.exe"
  !insertmacro WaitUntilClosed "recledger.exe"
  RMDir /r "$INSTDIR\_internal"
  RMDir /r "$INSTDIR\licences"
  Delete "$INSTDIR\recledger-window.exe"
  Delete "$INSTDIR\recledger.exe"
!macroend

Function .onInit
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastWin10}
  ${OrIfNot} ${AtLeastBuild} 17763 ; the oldest that Qt 6 supports
    !insertmacro GiveUp 4 "recledger needs Windows 10 version 1809 or later, in 64 bits."
  ${EndIf}
FunctionEnd

Section
  ${If} ${FileExists} "$INSTDIR\recledger.exe"
    !insertmacro RemoveProgram ; an older release's libraries must not linger among the new ones
  ${ElseIf} ${FileExists} "$INSTDIR\_internal\*.*"
  ${OrIf} ${FileExists} "$INSTDIR\licences\*.*"
    !insertmacro GiveUp 5 "$INSTDIR holds another program's files. Choose another folder."
  ${EndIf}
  SetOutPath "$INSTDIR"
  File "${PROGRAM}\*.exe" ; first, so that an interrupted installation is known for ours
  File /r "${PROGRAM}\_internal" "${PROGRAM}\licences"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\recledger.lnk" "$INSTDIR\recledger-window.exe"

  WriteRegStr HKCU "${COMMAND_KEY}" "" "$INSTDIR\recledger.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayName" "recledger"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "DisplayIcon" "$INSTDIR\recledger-window.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "Publisher" "${PUBLISHER}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "EstimatedSize" ${KILOBYTES}
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoModify" 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" "NoRepair" 1
SectionEnd

Section "Uninstall"
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\recledger.lnk"
  DeleteRegKey HKCU "${COMMAND_KEY}"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
