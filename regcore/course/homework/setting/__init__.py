"""`regcore homework`: from a choice of problems to a handout and its key."""
