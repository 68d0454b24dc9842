PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check

# A strict editable install links each file, so it is made again whenever the list of files changes.
FILES := $(shell find api cli commands events fixtures projections -type f ! -name '*.pyc' | sort | cksum | cut -d' ' -f1)
INSTALL = $(PIP) install --config-settings editable_mode=strict --editable

# Biome lints the pages' scripts. It depends only on its own binary, so its version needs no lock file.
BIOME_VERSION := 2.6.12
BIOME_HOME := $(VENV)/biome-$(BIOME_VERSION)
BIOME := $(BIOME_HOME)/node_modules/.bin/biome

# The tests start hundreds of processes, and none should have to compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test quick install lint format bench browsers generated pictures wheel soak clean

demo: $(VENV)/.product-$(FILES)
	@$(BIN)/sandlog demo

test: lint
	$(BIN)/pytest --quiet -rs --numprocesses auto --dist worksteal
	$(MAKE) --silent --no-print-directory demo | cmp - tests/expected/blood-on-the-sand.txt
	$(MAKE) --no-print-directory wheel

# For a change to a rule or a view. It needs no browser.
quick: install
	$(BIN)/pytest --quiet --numprocesses logical --dist worksteal -m "not slow and not process" \
		tests/events tests/projections tests/commands tests/games tests/contract

install: $(VENV)/.tools-$(FILES)

lint: install $(BIOME)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict --package sandlog
	$(BIN)/lint-imports
	$(BIOME) lint --error-on-warnings

format: install
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

bench: install
	@$(BIN)/python -c 'import eventsourcing' 2>/dev/null || $(INSTALL) '.[bench]'
	PYTHONPATH=tests $(BIN)/python -m benchmarks $(ARGS)

# The pages in Firefox and WebKitGTK. ARGS="-k firefox" picks one.
browsers: install
	@$(BIN)/python -c 'import selenium' 2>/dev/null || $(INSTALL) '.[browsers]'
	$(BIN)/pytest --quiet --tb=short tests/browsers $(ARGS)

generated: install
	$(BIN)/python tests/regenerate.py

pictures: install
	$(BIN)/python tests/pictures.py

# A data file that is missing from pyproject.toml shows only in what is shipped.
wheel: install
	@set -e; scratch=$$(mktemp -d); trap 'rm -rf "$$scratch"' EXIT; \
	$(BIN)/python -m build --no-isolation --outdir "$$scratch/dist" . >"$$scratch/log" 2>&1 \
		|| { cat "$$scratch/log"; exit 1; }; \
	$(PYTHON) -m venv "$$scratch/venv"; \
	"$$scratch/venv/bin/pip" --quiet --disable-pip-version-check install "$$scratch"/dist/*.whl; \
	mkdir "$$scratch/empty"; cd "$$scratch/empty"; \
	../venv/bin/sandlog rules >/dev/null; \
	../venv/bin/sandlog demo >../demo.txt; \
	cmp ../demo.txt "$(CURDIR)/tests/expected/blood-on-the-sand.txt"; \
	echo "The wheel regenerates Blood on the Sand."

# The fault tests, and those that `make test` only samples, at their full counts.
# PARTS picks some, and SHARE=0.1 runs a tenth of each count.
PARTS ?= contract cli kills writers disks damage limits fuzzing guided-notation guided-dice guided-jsonl
SHARE ?= 1
SEED ?= 1
SOAK = SANDLOG_SOAK=$(SHARE) SANDLOG_SEED=$(SEED)

soak: $(PARTS:%=soak-%)

soak-contract soak-cli: soak-%: install
	$(SOAK) $(BIN)/pytest --quiet -rs --numprocesses auto --dist worksteal tests/$*

soak-%: install
	$(SOAK) $(BIN)/pytest --quiet -rPs tests/faults/test_$*.py

soak-guided-%: install
	@$(BIN)/python -c 'import atheris' 2>/dev/null || $(INSTALL) '.[soak]'
	$(SOAK) $(BIN)/python tests/faults/guided.py $*

clean:
	rm -rf $(VENV) build dist *.egg-info

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("sandlog needs Python 3.11 or later: make PYTHON=python3.11")'
	@$(PYTHON) -m venv $(VENV)

$(BIOME): | $(BIN)/python
	@command -v npm >/dev/null || { echo "Linting the pages' scripts needs Node.js and npm. Install them, and try again." >&2; exit 1; }
	npm install --prefix $(BIOME_HOME) --loglevel error --no-audit --no-fund --ignore-scripts @biomejs/biome@$(BIOME_VERSION)

$(VENV)/.product-$(FILES): pyproject.toml | $(BIN)/python
	@echo "Installing sandlog into $(VENV)" >&2
	@$(INSTALL) . >&2
	@rm -f $(VENV)/.product-* $(VENV)/.tools-* && touch $@

$(VENV)/.tools-$(FILES): pyproject.toml | $(BIN)/python
	$(INSTALL) '.[dev]'
	@rm -f $(VENV)/.product-* $(VENV)/.tools-* && touch $@ $(VENV)/.product-$(FILES)
