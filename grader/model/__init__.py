"""The values that stages share, and nothing else."""
