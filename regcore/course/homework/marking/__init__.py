"""`regcore mark`: from submissions, read as data, to marks and feedback."""
