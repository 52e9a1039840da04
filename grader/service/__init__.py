"""Grading a whole class: in parallel, resumably, into one output folder."""
