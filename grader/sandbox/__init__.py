"""Running student code: in a sandbox, under limits, on a terminal."""
