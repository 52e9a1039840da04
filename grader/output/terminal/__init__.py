"""What the commands print. Importing this loads rich, so do it only on the way to printing."""

from grader.output.terminal.check import print_check
from grader.output.terminal.progress_bar import progress
from grader.output.terminal.replay import print_replay
from grader.output.terminal.summary import print_summary

__all__ = ["print_check", "print_replay", "print_summary", "progress"]
