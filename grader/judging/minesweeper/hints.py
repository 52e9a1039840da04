"""The usual cause of a symptom."""

from grader.judging.minesweeper.ledger import SHAPES, STALLS, WIN_TIMING, Charge
from grader.judging.minesweeper.matching.difference import ENDING, Symptom
from grader.judging.minesweeper.steps import REFUSED, Act

_REFUSALS = {
    Act.BAD_BOMBS: "Test both limits in one loop, so that every new count is checked against "
    "both: at least 1, and below rows * columns.",
    Act.BAD_CELL: "A row runs from 0 to rows - 1 and a column from 0 to columns - 1. Test all four "
    "limits in a loop, for both choices, before you index the matrix.",
    Act.BAD_CHOICE: "Check the choice in a loop that reads again until it is 1, 2 or 3, and use "
    "that loop at every turn.",
}
_READING_CHOICES = (
    'Read the choice as a string and compare it with "1", "2" and "3". Reading an int fails for '
    "good on @, and reading a char splits 12."
)
_THIN_BOARDS = (
    "Code for corners and edges often assumes two rows and two columns. Loop over the eight "
    "neighbours instead, and skip those outside the matrix."
)
_OTHER_SHAPES = "Small squares work, so look for swapped rows and columns, or for a fixed size."
_BY_CHECK = {
    ("reopen", "timing"): "Count a cell as opened only if it was still covered.",
    ("peek", "timing"): "A peek must not change the count of opened cells, nor mark the cell.",
    ("win", "timing"): "The game is won when rows * columns - mines different cells are open.",
    ("peek-opened", Symptom.COVERED_AGAIN): "After a peek, put back what the cell showed before, "
    "not always X.",
    ("peek", Symptom.UNCOVERED): "After printing the peek, put back what the cell showed before.",
    ("loss", Symptom.MISPLACED): "Test for the win only if the opened cell was safe.",
    ("mine-placement", Symptom.CRASH): "Check the range of the random draws, and that counting "
    "neighbours stays inside the matrix at edges and corners.",
    ("mine-placement", "stall"): "Placement must be able to reach every cell: draw again only "
    "when that very cell holds a mine.",
}
_BY_SYMPTOM = {
    Symptom.MINE_COUNT: "If a draw hits a cell that already holds a mine, draw again without "
    "counting it; and check the bounds of the loop.",
    Symptom.WRONG_COUNT: "Count each mine among the eight neighbours once, skip the cell itself "
    "and all outside the matrix, and make the count a character with '0' + count.",
    Symptom.MINE_SHOWN: "Keep a count for every cell, mines included, apart from where mines are.",
    Symptom.BAD_FLOOD: "Open only the chosen cell, or all eight neighbours of every 0 in turn.",
    Symptom.GOES_ON: "Leave the game loop as soon as the game is over.",
    Symptom.REWORDED: "Copy the message from the sample runs.",
    Symptom.SYMBOL: "Use X for a covered cell, B for a mine and the digits 0 to 8.",
    Symptom.AXES: "The first number is the row and the second the column, both from 0.",
    Symptom.REFUSED: "Check the comparisons at the limits: < against <=.",
}


def hint(charge: Charge) -> str:
    """What to try, or nothing if the symptom has no usual cause."""
    symptom, act = charge.difference.symptom, charge.step.act
    if charge.check == "wording":
        return _BY_SYMPTOM.get(symptom, "")
    if charge.difference.topic == ENDING and symptom is Symptom.CRASH:
        return "Look at what runs after the last message, such as freeing memory."
    if charge.check == SHAPES:
        thin = min(charge.bout.setup.size) == 1 and charge.step.act not in REFUSED
        counting = symptom in (Symptom.CRASH, Symptom.WRONG_COUNT)
        return _THIN_BOARDS if thin and counting else _OTHER_SHAPES
    if act in (Act.START, Act.SIZE):
        return "Begin by asking for the rows and columns, and then for the number of bombs."
    if act in REFUSED:
        if symptom in (Symptom.MISSING, Symptom.MISPLACED):
            return "Choose and print the message inside the loop, once for each refused input."
        hard_to_read = act is Act.BAD_CHOICE and charge.step.typed not in set("0456789")
        return _READING_CHOICES if hard_to_read else _REFUSALS[act]
    if charge.cause in REFUSED:
        return "After asking again, go on with the new input just as if it had come first."
    family = "timing" if symptom in WIN_TIMING else "stall" if symptom in STALLS else symptom
    return _BY_CHECK.get((charge.check, family)) or _BY_SYMPTOM.get(symptom, "")
