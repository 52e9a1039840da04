"""C++, as students write it in Visual Studio and elsewhere."""
