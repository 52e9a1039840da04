"""Making an assignment: start it, record its cases, verify it, export it for students."""
