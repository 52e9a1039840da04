// Part of a Visual Studio project. It only chooses a version of Windows.
