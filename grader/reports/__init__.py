"""Everything that people read or upload, drawn from results."""
