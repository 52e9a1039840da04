// Stands in for Visual Studio's dos.h, which programs include out of habit and take nothing from.
