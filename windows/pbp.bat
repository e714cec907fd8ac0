@echo off
rem A double click opens the desk. With words after it, this is the pbp command.
if not exist "%~dp0python\python.exe" goto packed
if "%~1"=="" goto desk
"%~dp0python\python.exe" -m pbp %*
exit /b %errorlevel%

:desk
title pbp
"%~dp0python\python.exe" -m pbp desk
if errorlevel 1 pause
exit /b

:packed
chcp 65001 >nul
echo Сначала распакуйте архив: щёлкните по нему правой кнопкой и выберите "Извлечь все".
echo Unpack the zip first: right-click it and choose "Extract All".
pause
