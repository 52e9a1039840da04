"""The data model: the values that stages share, and nothing else."""
