"""The Minesweeper rubric as check50 checks, one for each of its lines.

check50 cannot seed a program's randomness, so these use boards on which peeking gives the mine
away, and the arrangement that a lost game shows.
"""

import re
import time

import check50

play = check50.internal.import_file("game", check50.internal.check_dir / "game.py")
playing, require = play.playing, play.require

WORDING = (
    "Give the dimensions of the matrix",
    "How many bombs",
    "The number of bombs can not be greater than the whole number of cells minus one",
    "The number of bombs could not be less than one. Please give the number of bombs again",
    "Press 1. If you want to find out the surrounding of a cell 2. If you want to open the cell",
    "Your input is wrong. Please select one of the options: 1, 2 or 3",
    "Give the coordinates",
    "It is out of range. Please give a valid coordinates",
    "Displaying the surrounding of",
    "you have 0 bomb(s)",
    "Opening cell",
    "Unfortunately, you stepped on a mine. Arrangement of mines",
    "Congratulations! All the non-mined cells opened successfully. You won",
    "Game Over",
    "Program exiting",
)


@check50.check()
def compiles():
    """compiles"""
    check50.run("g++ *.cpp -o game").exit(0, timeout=60)


@check50.check(compiles)
def bomb_count():
    """refuses too few and too many bombs"""
    with playing(2, 3) as game:
        for bombs, word in ((0, "less"), (6, "greater"), (-1, "less"), (7, "greater")):
            require(word in game.send(bombs, r"(?i)again\s*:"), f"wrong message for {bombs}")
        game.send(5, play.MENU)


@check50.check(compiles)
def mine_placement():
    """places exactly the asked number of mines"""
    for bombs in (3, 14):
        require("".join(play.arrangement(4, 4, bombs)).count("B") == bombs, "wrong number")


@check50.check(compiles)
def randomness():
    """gives another layout a second later"""
    first = play.arrangement(5, 5, 12)
    time.sleep(1)
    require(play.arrangement(5, 5, 12) != first, "the same layout twice")


@check50.check(compiles)
def neighbour_counts():
    """shows true counts"""
    board = play.arrangement(5, 5, 10)
    for row, line in enumerate(board):
        for column, cell in enumerate(line):
            require(cell in ("B", str(play.count_around(board, row, column))), "a wrong count")


@check50.check(compiles)
def board_shapes():
    """plays on thin, wide, tall and large boards"""
    for rows, columns in ((1, 4), (4, 1), (2, 5), (5, 2), (12, 12)):
        with playing(rows, columns, 1) as game:
            corner = game.cells[-1]
            require(list(game.shown(game.move(1, corner))) == [corner], "a wrong board")


@check50.check(compiles)
def menu_input():
    """refuses bad choices, at the first turn and a later one"""
    with playing(3, 3, 1) as game:
        for choices in (("6", "0", "12", "@"), ("4", "abc")):
            for choice in choices:
                game.send(choice, r"(?i)wrong|invalid")
            game.send(1, play.COORDINATES)
            game.send("0 0", r"(?i)around")
            game.expect(play.MENU)


@check50.check(compiles)
def coordinates():
    """refuses coordinates that are out of range"""
    with playing(3, 3, 1) as game:
        for choice in (1, 2):
            game.send(choice, play.COORDINATES)
            for cell in ("3 0", "0 3", "-1 0", "0 -1"):
                game.send(cell, r"(?i)range[^\n]*:")
            require((2, 2) in game.shown(game.send("2 2", play.MENU_OR_END)), "(2,2) is refused")


@check50.check(compiles)
def peek():
    """shows a count once, also on a mine"""
    with playing(2, 2, 3) as game:
        for cell in game.cells:
            reply = game.move(1, cell)
            require(game.shown(reply) in ({cell: "2"}, {cell: "3"}), "a wrong board")
            require(re.search(r"(?is)displaying.*around", reply), "a missing message")


@check50.check(compiles)
def peek_opened():
    """leaves an opened cell open after a peek at it"""
    with playing(2, 2, 1) as game:
        mine, safe = game.find_the_mine()
        game.move(2, safe[0])
        game.move(1, safe[0])
        require(safe[0] in game.shown(game.move(1, mine)), "the cell is covered again")


@check50.check(compiles)
def open():
    """opens a cell for good"""
    with playing(2, 2, 1) as game:
        _, safe = game.find_the_mine()
        for count in (1, 2):
            reply = game.move(2, safe[count - 1])
            require("opening" in reply.lower(), "no heading")
            require(list(game.shown(reply)) == safe[:count], "a wrong board")


@check50.check(compiles)
def reopen():
    """does not count a cell twice"""
    with playing(2, 2, 1) as game:
        _, safe = game.find_the_mine()
        for cell in (safe[0], safe[0], safe[1], safe[0]):
            reply = game.move(2, cell)
            require("won" not in reply.lower(), "an early win")
            require(cell in game.shown(reply), "the cell is not open")


@check50.check(compiles)
def loss():
    """ends the game on a mine, with one safe cell left"""
    with playing(2, 2, 1) as game:
        mine, safe = game.find_the_mine()
        for cell in (*safe[:2], mine):
            reply = game.move(2, cell)
        require(game.shown(reply).get(mine) == "B", "the mine is not shown")
        require(re.search(r"(?is)stepped.*arrangement.*over", reply), "a missing message")
        require("won" not in reply.lower(), "a win after a loss")
        game.board(reply, 1)
        game.ends()


@check50.check(compiles)
def win():
    """announces the win at the last safe cell"""
    with playing(3, 3, 1) as game:
        _, covered = game.find_the_mine()
        while covered:
            reply = game.move(2, covered[0])
            covered = [cell for cell in covered[1:] if cell not in game.shown(reply)]
            require(("won" in reply.lower()) == (not covered), "a win at the wrong time")
        require("over" in reply.lower(), "no Game Over")
        game.ends()


@check50.check(compiles)
def exit():
    """exits at the first turn and a later one"""
    for peeks in (0, 1):
        with playing(3, 3, 1) as game:
            for _ in range(peeks):
                game.move(1, (0, 0))
            game.send(3, r"(?i)exiting")
            game.ends()


@check50.check(compiles)
def wording():
    """uses the handout's messages"""
    with playing(2, 2) as game:
        game.send(4, r"(?i)again\s*:")
        game.send(0, r"(?i)again\s*:")
        game.send(1, play.MENU)
        game.send(6, "3")
        game.send(1, play.COORDINATES)
        game.send("9 9", ":")
        game.send("0 0", play.MENU)
        game.move(2, game.find_the_mine()[0])
    with playing(2, 2, 1) as won:
        for cell in won.find_the_mine()[1]:
            won.move(2, cell)
    with playing(2, 2, 1) as left:
        left.send(3, r"(?i)exit\w*")
    screen = game.screen + won.screen + left.screen
    require(not re.search(r"(?m)^[x\s]*x[x\s]*$", screen), "a lower-case x on a board")
    said = re.sub("[^a-z]", "", screen.lower())
    for message in WORDING:
        require(re.sub("[^a-z]", "", message.lower()) in said, f"expected: {message}")
