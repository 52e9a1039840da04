"""What runs in the sandbox beside a Python submission, as the package `_grader`.

It is the counterpart of cpp/runtime/, and imports little, since it runs in every session.
"""
