"""Playing the model solution with the inputs that a TA types or pipes in."""

import sys
from collections.abc import Iterator
from typing import NamedTuple

import click

from grader.assignment.solution import require_sound
from grader.errors import InputError
from grader.judging.evidence import abridge
from grader.judging.prompts import is_prompt
from grader.judging.screen import screen_text
from grader.judging.transcripts.cases import END_OF_INPUT, check_input
from grader.model.program import Reply, Session, State
from grader.text import decode


class Typed(NamedTuple):
    """The lines that the model read, whether it then read to the end, and the lines left over."""

    inputs: list[str]
    end_input: bool
    unread: int


def type_in(session: Session, name: str, end_input: bool | None) -> Typed:
    """Show the session while feeding it standard input. `end_input` is guessed if it is None."""
    at_keyboard = sys.stdin.isatty()
    lines = _keyboard_lines() if at_keyboard else _piped_lines()
    inputs: list[str] = []
    reply = _shown(session.opening)
    while reply.state is State.WAITING and (line := next(lines, None)) is not None:
        if not at_keyboard:
            click.secho(line, bold=True)
        inputs.append(line)
        reply = _shown(session.send(line))
    require_sound(session, reply, name, inputs)
    if reply.state is State.EXITED:
        return Typed(inputs, False, 0 if at_keyboard else sum(bool(line) for line in lines))
    return Typed(inputs, _reads_to_the_end(session, reply) if end_input is None else end_input, 0)


def _reads_to_the_end(session: Session, last: Reply) -> bool:
    """Whether the end of input is part of the homework, or just where the TA stopped.

    Most students' menus print for ever once input ends, so it is never assumed at a prompt.
    """
    opening = screen_text(session.opening.output)
    if is_prompt(screen_text(last.output), opening):
        return False
    reply = session.send(END_OF_INPUT)
    if reply.state is not State.EXITED or (opening.strip() and not reply.output.strip()):
        return False
    _shown(reply)
    return True


def _shown(reply: Reply) -> Reply:
    text = screen_text(reply.output)
    click.echo(abridge(text) if reply.state is State.FLOODED else text, nl=False)
    return reply


def _keyboard_lines() -> Iterator[str]:
    for data in iter(sys.stdin.buffer.readline, b""):
        line = decode(data).rstrip("\r\n")
        try:
            check_input(line, "Not sent")
        except InputError as error:
            click.echo(f"{error} Type the line again.", err=True)
        else:
            yield line


def _piped_lines() -> Iterator[str]:
    text = decode(sys.stdin.buffer.read()).replace("\r\n", "\n").replace("\r", "\n")
    for number, line in enumerate(text.removesuffix("\n").split("\n") if text else (), 1):
        check_input(line, f"Input line {number}")
        yield line
