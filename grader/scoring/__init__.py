"""Verdicts, course policy and the TA's overrides -> grades."""

from grader.scoring.ledger import Ledger

__all__ = ["Ledger"]
