# Makes an msi put its folder on PATH and take it off on removal, for which jpackage has no option.
param([Parameter(Mandatory)] [string] $Msi)
$ErrorActionPreference = 'Stop'

function Invoke-Com($Object, [string] $Method, [object[]] $Arguments) {
  $Object.GetType().InvokeMember($Method, 'InvokeMethod', $null, $Object, $Arguments)
}

$transact = 1
$installer = New-Object -ComObject WindowsInstaller.Installer
$database = Invoke-Com $installer OpenDatabase @([string] (Resolve-Path $Msi).Path, $transact)
$statements = @(
  'CREATE TABLE `Environment` (`Environment` CHAR(72) NOT NULL, `Name` CHAR(255) NOT NULL LOCALIZABLE, `Value` CHAR(255) LOCALIZABLE, `Component_` CHAR(72) NOT NULL PRIMARY KEY `Environment`)',
  "INSERT INTO ``Component`` (``Component``, ``ComponentId``, ``Directory_``, ``Attributes``) VALUES ('OnPath', '{9C3E1D52-7A64-4F0B-8E2D-51B7A0C46F13}', 'INSTALLDIR', 256)",
  "INSERT INTO ``FeatureComponents`` (``Feature_``, ``Component_``) VALUES ('DefaultFeature', 'OnPath')",
  "INSERT INTO ``Environment`` (``Environment``, ``Name``, ``Value``, ``Component_``) VALUES ('OnPath', '=-*PATH', '[~];[INSTALLDIR]', 'OnPath')",
  "INSERT INTO ``InstallExecuteSequence`` (``Action``, ``Sequence``) VALUES ('RemoveEnvironmentStrings', 3300)",
  "INSERT INTO ``InstallExecuteSequence`` (``Action``, ``Sequence``) VALUES ('WriteEnvironmentStrings', 5200)"
)
foreach ($statement in $statements) {
  $view = Invoke-Com $database OpenView @($statement)
  Invoke-Com $view Execute $null
  Invoke-Com $view Close $null
}
Invoke-Com $database Commit $null
