"""Learning management systems."""
