@echo off
rem Starts Driftline on the JDK that built it, or else on the one on PATH.
setlocal
set /p home=<"%~dp0..\lib\java-home"
set "java=%home%\bin\java.exe"
if not exist "%java%" set "java=java"
set kind=commands
if "%~1"=="" set kind=window
if "%~1"=="--demo" set kind=window
set cache=
for %%c in ("%~dp0..\lib\%kind%-*.aot") do set cache="-XX:AOTCache=%%~fc" "-Ddriftline.cache=%%~fc"
"%java%" "-XX:VMOptionsFile=%~dp0..\lib\%kind%.options" %cache% %DRIFTLINE_JAVA_OPTS% -jar "%~dp0..\lib\driftline.jar" %*
