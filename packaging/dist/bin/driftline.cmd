@echo off
rem Starts Driftline on the JDK that built it, or else on the one on PATH.
setlocal
set /p home=<"%~dp0..\lib\java-home"
set "java=%home%\bin\java.exe"
if not exist "%java%" set "java=java"
"%java%" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 %DRIFTLINE_JAVA_OPTS% -jar "%~dp0..\lib\driftline.jar" %*
