import nbformat
from playwright.sync_api import expect

from tests.course.catalogue import NOTEBOOKS

RIDGE = """    Xc = X - X.mean(axis=0)
    w = np.linalg.solve(Xc.T @ Xc + lam * np.eye(X.shape[1]), Xc.T @ y)
    return w, y.mean() - X.mean(axis=0) @ w"""


def test_a_student_errs_takes_a_hint_and_then_drives_the_figure(open_notebook):
    cells = nbformat.read(NOTEBOOKS[6], 4).cells
    stub, figure, _ = (number for number, cell in enumerate(cells) if "my_ridge" in cell.source)
    notebook = open_notebook(NOTEBOOKS[6].name).run_all()

    def attempt(body):
        return notebook.run(stub, cells[stub].source.replace("    raise NotImplementedError", body))

    expect(notebook.run(stub)).to_contain_text("Not attempted yet")
    expect(attempt("    return undefined_name")).to_contain_text("return undefined_name")
    verdict = attempt(RIDGE.replace("lam *", "2 * lam *"))
    expect(verdict).to_contain_text("Not yet")
    notebook.reveal(verdict)
    for fold in ("Hint 2", "Solution"):
        expect(verdict.get_by_text(fold, exact=True)).to_be_hidden()
    verdict.get_by_text("Hint 1").click()
    expect(verdict.get_by_text("Hint 2")).to_be_visible()
    expect(verdict.get_by_text("Solution", exact=True)).to_be_hidden()
    expect(attempt(RIDGE)).to_contain_text("Right.")
    expect(notebook.run(figure)).to_contain_text("test error 0.289")
