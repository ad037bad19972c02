PYTHON ?= python3
BIN := .venv/bin
# More flags for JupyterLab, as in: make run LAB_FLAGS="--no-browser --port=9000"
LAB_FLAGS ?=

.PHONY: run test lint notebooks bench install

run: .venv/installed
	$(BIN)/jupyter lab notebooks/00_start_here.ipynb --ip=127.0.0.1 --allow-root \
		--LabApp.news_url=None --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate \
		$(LAB_FLAGS)

# nbval needs all cells of a notebook on one worker. The workers already fill the cores, so BLAS
# gets one thread each.
test: install
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadscope

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict regcore

notebooks: install
	$(BIN)/python -m regcore.course._refresh $(sort $(wildcard notebooks/[0-9]*.ipynb))

bench: install
	$(BIN)/python -m tests.benchmarks.sliders

install: .venv/installed-dev

$(BIN)/pip:
	$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("regcore needs Python 3.11 or later. Try: make run PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable ".[dev]"
	touch $@ .venv/installed
