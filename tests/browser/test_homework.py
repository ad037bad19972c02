"""A handout in JupyterLab."""

import shutil

from tests.browser.homework import assert_full_marks, set_for_two, work_through


def test_a_handout_done_in_jupyterlab_earns_its_marks(open_notebook, folder, tmp_path):
    course, typed = set_for_two(tmp_path)
    shutil.copy(course / "release" / "hw" / "hw.ipynb", folder)
    work_through(open_notebook("hw.ipynb"), typed)
    assert_full_marks(course, folder / "hw.ipynb")
