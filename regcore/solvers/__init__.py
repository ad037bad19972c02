"""One method a file. Import the solvers from `regcore` itself."""
