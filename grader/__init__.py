"""An autograder for console homework.

The commands and the file formats are public. Every Python module is internal.
"""
