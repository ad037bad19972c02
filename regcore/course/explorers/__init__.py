"""One module a lesson. Each public function returns a new `Explorer`.

Where a function takes `fit`, a student's own function replaces the course's solver. It is called
as `fit(X, y)` in lessons without a penalty and as `fit(X, y, lam)` in the others, and returns the
pair `(w, b)` or a `regcore.Fit`.
"""
