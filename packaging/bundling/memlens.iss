; Inno Setup's recipe. windows.py fills in the names that are left open.

[Setup]
AppId=local.memlens.Memlens
AppName=Memlens
AppVersion={#Version}
VersionInfoVersion={#Numbers}
; For one user, with no administrator. The folder has no version in its name, as agents' settings
; hold the program's path across upgrades. The vault lies elsewhere, and outlasts removal.
PrivilegesRequired=lowest
DefaultDirName={autopf}\Memlens
DisableProgramGroupPage=yes
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0.17763
; An agent's server has no window that could be asked to close.
CloseApplications=force
RestartApplications=no
SetupIconFile={#Icon}
UninstallDisplayIcon={app}\memlens-window.exe
OutputDir={#OutputFolder}
OutputBaseFilename={#OutputName}
SolidCompression=yes
WizardStyle=modern

[Tasks]
Name: desktopicon; Description: "{cm:CreateDesktopIcon}"; Flags: unchecked

[InstallDelete]
; An older version's libraries must not mix with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#App}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion
Source: "{#Notices}"; DestDir: "{app}"; Flags: ignoreversion

[Icons]
Name: "{autoprograms}\Memlens"; Filename: "{app}\memlens-window.exe"
Name: "{autodesktop}\Memlens"; Filename: "{app}\memlens-window.exe"; Tasks: desktopicon

[Run]
Filename: "{app}\memlens-window.exe"; Description: "{cm:LaunchProgram,Memlens}"; Flags: nowait postinstall skipifsilent
