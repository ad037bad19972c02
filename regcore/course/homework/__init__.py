"""Graded homework. A student's checks save results, and marking compares those with a key."""
