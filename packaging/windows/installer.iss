; Inno Setup's recipe. It installs for one user, and uninstalling leaves that user's data.

[Setup]
AppId=local.ctor.desktop
AppName=CTOR Desktop
AppVersion={#Version}
DefaultDirName={autopf}\CTOR Desktop
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
UninstallDisplayIcon={app}\ctor-desktop.exe
SolidCompression=yes
WizardStyle=modern

[InstallDelete]
; An earlier version's modules
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "..\..\dist\ctor-desktop\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\CTOR Desktop"; Filename: "{app}\ctor-desktop.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\Directory\shell\ctor-desktop"; ValueType: string; ValueData: "Open in CTOR Desktop"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Directory\shell\ctor-desktop\command"; ValueType: string; ValueData: """{app}\ctor-desktop.exe"" ""%V"""

[Run]
Filename: "{app}\ctor-desktop.exe"; Description: "Open CTOR Desktop"; Flags: nowait postinstall skipifsilent
