# Each target sets up what it needs. A fresh machine needs only Python, Node and make.

PYTHON ?= python3
BIN := .venv/bin
READY := .venv/installed node_modules/installed

# Tests start Python some hundred times, and each would otherwise compile what it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve assets types chromium webkit test test-scripts check-browsers test-webkit test-thorough test-wheel check-games lint format wheel

serve: $(READY)
	$(BIN)/rulebinder serve

assets: $(READY)
	$(BIN)/python -c "from rulebinder.assets import browser_folder, studio_folder; browser_folder(); studio_folder()"

# The scripts import only types from this file, so `tsc` needs it and a build does not.
types:
	$(PYTHON) rulebinder/assets/typescript.py

chromium: .venv/installed
	.ci/install-browser chromium

webkit:
	.ci/install-browser webkit

# A browser test spends part of its time waiting, so it takes three at once to keep two cores busy.
# Files go in their own order, which leaves the short ones for last.
test: assets chromium test-scripts
	$(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder

test-scripts: $(READY)
	node tests/scripts/run.mjs

check-browsers: node_modules/installed types
	node --test --test-reporter=spec tests/compatibility/oldest-browsers.test.mjs

# Linux only: WebKitGTK stands in for the iPad.
test-webkit: assets webkit
	$(BIN)/pytest -m webkit tests/browser/offline

# Too slow for every change, so run it before a release. It needs Firefox and geckodriver on the PATH.
test-thorough: assets chromium webkit test-wheel
	$(BIN)/pytest -m "thorough or webkit"

test-wheel: assets chromium
	.ci/wheel-on-3.14

check-games: $(READY)
	$(BIN)/rulebinder check

lint: $(READY) types check-browsers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy hatch_build.py
	$(BIN)/lint-imports --no-cache
	npx biome ci --colors=off --error-on-warnings
	npx tsc
	npx tsc --project overrides/scripts/offline/service-worker

format: $(READY)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	npx biome check --write

wheel: $(READY)
	$(BIN)/pip wheel --no-deps --wheel-dir dist .

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-compile --disable-pip-version-check --editable ".[dev,zensical]"
	touch $@

node_modules/installed: package-lock.json
	npm ci --include=dev --no-audit --no-fund
	touch $@
