"""What the commands print. Importing this loads rich, so do it only on the way to printing."""

from grader.reports.terminal.check import print_check
from grader.reports.terminal.progress_bar import progress
from grader.reports.terminal.replay import print_replay
from grader.reports.terminal.summary import print_summary

__all__ = ["print_check", "print_replay", "print_summary", "progress"]
