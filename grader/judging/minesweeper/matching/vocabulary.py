"""Learning which of a program's own sentences stand for the handout's, and which for nothing."""

from collections.abc import Sequence
from dataclasses import replace

from grader.judging.minesweeper.matching.alignment import ALIKE, Alignment
from grader.judging.minesweeper.matching.compare import compare
from grader.judging.minesweeper.matching.dialect import ENDINGS, PROMPTS, Dialect
from grader.judging.minesweeper.matching.phrases import Catalog
from grader.judging.minesweeper.matching.reading import Reading, Text
from grader.judging.minesweeper.steps import FINAL, SETTING_UP, Act, Step
from grader.model.program import State


def learn_words(
    dialect: Dialect,
    catalog: Catalog,
    steps: Sequence[Step],
    replies: Sequence[tuple[State, Reading]],
) -> Dialect:
    """Learn from a game's replies, as far as each was followed by one that kept in step."""
    confirmed = latest = replace(dialect, learning=True)
    for step, (state, reading) in zip(steps, replies, strict=False):
        differences, found = compare(step, state, reading, catalog, latest)
        if any(difference.fatal for difference in differences):
            return replace(confirmed, learning=False)
        confirmed, latest = latest, _learn(latest, catalog, step, found)
    return replace(latest, learning=False)


def _learn(dialect: Dialect, catalog: Catalog, step: Step, found: Alignment) -> Dialect:
    aliases = dict(dialect.aliases)
    for key, heard in found.heard.items():
        for item in heard.items:
            if isinstance(item, Text) and key in PROMPTS | ENDINGS:
                aliases[item.letters] = aliases.get(item.letters, frozenset()) | {key}
    chatter = set(dialect.chatter)
    # A farewell after choice 3 may be the very words that stand for Game Over elsewhere.
    if step.act not in (*SETTING_UP, Act.EXIT):
        for text in found.spare_texts:
            # What is like an ending, and comes at one, may be another ending's wrong place.
            if step.act not in FINAL or all(
                catalog.likeness(text.text, k) < ALIKE for k in ENDINGS
            ):
                chatter.add(text.letters)
    for letters in chatter:
        if aliases.get(letters, PROMPTS) <= ENDINGS:
            del aliases[letters]
    chatter.difference_update(aliases)
    return replace(dialect, aliases=aliases, chatter=frozenset(chatter))
