"""From a student's function to a verdict. The lessons' exercises and the homework use it."""
