"""One reply against the reference's: pure functions from text to mismatches."""
