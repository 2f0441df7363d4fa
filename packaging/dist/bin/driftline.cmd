@echo off
rem Starts Driftline on the JDK that built it, or else on the one on PATH.
rem Its variables reach ssh and git, and Windows ignores case, so none may have a common name.
setlocal
set /p _driftline_home=<"%~dp0..\lib\java-home"
set "_driftline_java=%_driftline_home%\bin\java.exe"
if not exist "%_driftline_java%" set "_driftline_java=java"
set _driftline_kind=commands
if "%~1"=="" set _driftline_kind=window
if "%~1"=="--demo" set _driftline_kind=window
set _driftline_cache=
for %%c in ("%~dp0..\lib\%_driftline_kind%-*.aot") do set _driftline_cache="-XX:AOTCache=%%~fc" "-Ddriftline.cache=%%~fc"
"%_driftline_java%" "-XX:VMOptionsFile=%~dp0..\lib\%_driftline_kind%.options" %_driftline_cache% %DRIFTLINE_JAVA_OPTS% -jar "%~dp0..\lib\driftline.jar" %*
