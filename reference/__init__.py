"""The reference Minesweeper. The `minesweeper` command is public; these modules are internal."""
