// Included by targetver.h. It only numbers the versions of Windows.
