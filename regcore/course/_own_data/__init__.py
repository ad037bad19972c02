"""Lesson 16's workflow, from a table to a tested model, and the widget that runs it on a file."""
