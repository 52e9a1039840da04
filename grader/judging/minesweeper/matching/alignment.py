"""Pairing each part of the reference's reply with what the program printed for it."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from grader.judging.minesweeper.matching.dialect import ENDINGS, PAUSE, PROMPTS, WINS, Dialect
from grader.judging.minesweeper.matching.phrases import Catalog
from grader.judging.minesweeper.matching.pictures import Picture
from grader.judging.minesweeper.matching.reading import Reading, Said, Text
from grader.judging.minesweeper.matching.rows import is_number
from reference.screen import COVERED, Part, Say, Show

ALIKE = 65
_NEXT_LINE = 6
_HEADINGS = ("peek_heading", "open_heading")
_FAR = 1 << 40


class Heard(NamedTuple):
    """What a program printed for one message."""

    items: Sequence[Said | Text]
    exact: bool

    @property
    def text(self) -> str:
        """Its words."""
        return " ".join(" ".join(item.text.split()) for item in self.items)


class Alignment(NamedTuple):
    """The messages by key, the boards by their place in the reference's reply, and the rest."""

    heard: dict[str, Heard]
    pictures: dict[int, Picture]
    spare_said: list[Said]
    spare_texts: list[Text]

    def items(self, due: Sequence[Part], place: int) -> Sequence[Said | Text | Picture]:
        """What stands for one part."""
        part = due[place]
        if isinstance(part, Say):
            return self.heard[part.key].items if part.key in self.heard else ()
        return (self.pictures[place],) if place in self.pictures else ()


def align(due: Sequence[Part], reading: Reading, catalog: Catalog, dialect: Dialect) -> Alignment:
    """Find the handout's own words first, then the boards, then rewordings."""
    found = Alignment({}, _pictures(due, reading, dialect), list(reading.said), list(reading.texts))
    keys = [part.key for part in due if isinstance(part, Say)]
    for key in keys:
        _take_phrases(key, catalog, found)
    if found.spare_texts and len(found.heard) < len(keys):
        _take_lookalikes(keys, catalog, dialect, found)
        _fill_gaps(due, dialect, found)
    for key, heard in found.heard.items():
        if found.spare_texts and not heard.exact:
            found.heard[key] = _with_reworded_sentences(heard, key, catalog, dialect, found)
    announced = [found.heard[key] for key in sorted(WINS) if key in found.heard]
    if len(announced) == 1 and not announced[0].exact:
        # One sentence of the student's own may say both lines of the win.
        found.heard.update(dict.fromkeys(sorted(WINS), announced[0]))
    return found


def _take_phrases(key: str, catalog: Catalog, found: Alignment) -> None:
    # Instructions may quote a prompt before it is asked in earnest.
    pool = found.spare_said[::-1] if key in PROMPTS else found.spare_said
    firsts = {item.phrase: item for item in reversed(pool)}
    items = [firsts[phrase] for phrase in catalog.phrases[key] if phrase in firsts]
    if any(item.phrase.key for item in items):
        whole = len(items) == len(catalog.phrases[key])
        found.heard[key] = Heard(items, whole and all(item.exact for item in items))
        for item in items:
            found.spare_said.remove(item)


def _with_reworded_sentences(
    heard: Heard, key: str, catalog: Catalog, dialect: Dialect, found: Alignment
) -> Heard:
    """Where a sentence of a message is lacking, the unknown text in its place belongs to it."""
    said = [item.phrase for item in heard.items if isinstance(item, Said)]
    phrases = catalog.phrases[key]
    if not said:
        return heard
    start = heard.items[0].start - _NEXT_LINE * (phrases[0] not in said)
    end = heard.items[-1].end + _NEXT_LINE * (phrases[-1] not in said)
    texts = [
        text
        for text in found.spare_texts
        if start < text.end and text.start < end and _may_stand_for(text, key, dialect)
    ]
    found.spare_texts[:] = [text for text in found.spare_texts if text not in texts]
    items: list[Said | Text] = [*heard.items, *texts]
    # The handout's sentences stay in their due order, so that a swap among them still shows.
    return Heard(sorted(items, key=lambda item: item.start) if texts else items, False)


def _may_stand_for(text: Text, key: str, dialect: Dialect) -> bool:
    if text.letters in dialect.chatter or PAUSE.search(text.letters):
        return False
    known = dialect.aliases.get(text.letters)
    return known is None or any(key in kind and known <= kind for kind in (PROMPTS, ENDINGS))


def _take_lookalikes(keys: list[str], catalog: Catalog, dialect: Dialect, found: Alignment) -> None:
    pairs = [
        (catalog.likeness(text.text, key), key, text)
        for key in keys
        if key not in found.heard
        for text in found.spare_texts
        if _may_stand_for(text, key, dialect)
    ]
    for likeness, key, text in sorted(pairs, reverse=True):
        if (
            likeness >= ALIKE
            and text in found.spare_texts
            and (key == "menu" or key not in found.heard)
        ):
            earlier = found.heard[key].items if key in found.heard else ()
            found.heard[key] = Heard(sorted([*earlier, text], key=lambda item: item.start), False)
            found.spare_texts.remove(text)


def _fill_gaps(due: Sequence[Part], dialect: Dialect, found: Alignment) -> None:
    """Unknown text where a message is due is that message, reworded."""
    placed = [found.items(due, place) for place in range(len(due))]
    for is_placed, group in groupby(range(len(due)), lambda place: bool(placed[place])):
        if is_placed:
            continue
        places = list(group)
        after = placed[places[0] - 1][-1].end if places[0] else -1
        before = placed[places[-1] + 1][0].start if places[-1] + 1 < len(due) else _FAR
        texts = [t for t in found.spare_texts if after <= t.start < before or after > before]
        keys = [part.key for place in places if isinstance(part := due[place], Say)]
        for key, items in _share_out(keys, texts, dialect).items():
            if items:
                found.heard[key] = Heard(items, False)
                found.spare_texts[:] = [text for text in found.spare_texts if text not in items]


def _share_out(keys: list[str], texts: list[Text], dialect: Dialect) -> dict[str, list[Text]]:
    """Messages in one gap may share a sentence, but the menu and Game Over need their own."""
    shares = {key: [text for text in texts if _may_stand_for(text, key, dialect)] for key in keys}
    if "menu" in shares:
        known = [text for text in shares["menu"] if text.letters in dialect.aliases]
        if known or not dialect.learning or len(keys) > 1:
            shares["menu"] = known
    if "game_over" in shares and len(keys) > 1:
        lines = shares["game_over"]
        own = [text for text in lines if "game_over" in dialect.aliases.get(text.letters, ())]
        own = own if 0 < len(own) < len(lines) else lines[len(keys) - 1 :][-1:]
        shares = {key: [text for text in items if text not in own] for key, items in shares.items()}
        shares["game_over"] = own
    rest = [key for key in shares if key not in ("menu", "game_over")]
    if len(rest) == 2 and shares[rest[0]] == shares[rest[1]] and len(both := shares[rest[0]]) > 1:
        shares.update({rest[0]: both[:-1], rest[1]: both[-1:]})
    return shares


def _pictures(due: Sequence[Part], reading: Reading, dialect: Dialect) -> dict[int, Picture]:
    """The best printed board for each board that is due. Further boards are extra lines."""
    shows = {place: part for place, part in enumerate(due) if isinstance(part, Show)}
    pools = [reading.pictures]
    if len(shows) == 2:
        heading = next((s.start for s in reading.said if s.phrase.key == "arrangement"), _FAR)
        solved = [p for p in reading.pictures if not has_covered_cell(p, dialect)]
        solved = [p for p in reading.pictures if p.start > heading] or solved
        solved = solved or reading.pictures[1:][-1:]
        pools = [[p for p in reading.pictures if p not in solved] or solved[:-1], solved]
    first = next((said.start for said in reading.said if said.phrase.key in _HEADINGS), 0)
    return {
        place: _closest(pool, show, first, dialect)
        for (place, show), pool in zip(shows.items(), pools, strict=False)
        if pool
    }


def _closest(pool: list[Picture], show: Show, heading: int, dialect: Dialect) -> Picture:
    """Of boards that are equally right, one after the heading is in the right place too."""
    if len(pool) == 1:
        return pool[0]
    return min(pool, key=lambda p: (_distance(p, show, dialect), p.start < heading))


def has_covered_cell(picture: Picture, dialect: Dialect) -> bool:
    """Whether it is a board in play, and not a solution."""
    return COVERED in map(dialect.symbol, set().union(*picture.rows))


def _distance(picture: Picture, show: Show, dialect: Dialect) -> int:
    return sum(
        1 if is_number(shown) and is_number(wanted) else 3
        for row, wanted_row in zip(picture.rows, show.rows, strict=True)
        for shown, wanted in zip(row, wanted_row, strict=True)
        if dialect.symbol(shown) != wanted
    )
