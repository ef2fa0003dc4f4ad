# Each target makes the venv that it needs. To choose the Python: make PYTHON=python3.13 test
PYTHON ?= python3
VENV ?= .venv
PORT ?= 8000
BIN = $(VENV)/bin
# A venv loses its packages when the Python under it changes, or this folder moves. It is then mended.
FIND = import importlib.util; importlib.util.find_spec("whackalight").origin
STALE := $(if $(wildcard $(VENV)/has-*),$(shell $(BIN)/python -c '$(FIND)' 2>/dev/null || echo stale))

.PHONY: sim site web test-web bench-web test lint pictures languages my-board kills flips proof soak mutants skill bench test-pi test-windows wheels stale

sim: $(VENV)/has-sim
	$(BIN)/whackalight sim $(ARGS)

test: $(VENV)/has-test
	$(BIN)/pytest -q -n auto $(ARGS)

site: $(VENV)/has-sim sim/web/node_modules/installed
	rm -rf site
	node sim/web/build.js $(BIN)/python site

web: site
	$(BIN)/python -u -m http.server --bind 127.0.0.1 --directory site $(PORT)

test-web: site $(VENV)/has-web
	cd sim/web && npm run --silent lint
	$(BIN)/pytest tests/web -q --tb=short $(ARGS)

bench-web: site $(VENV)/has-web
	$(BIN)/python -m tests.bench web $(ARGS)

lint: $(VENV)/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --explicit-package-bases board/drawings
	$(BIN)/lint-imports --no-cache

pictures: $(VENV)/has-test
	$(BIN)/python -m tests.sign.gallery
	$(BIN)/python -m tests.tv.gallery
	$(BIN)/python -m board.drawings

languages: $(VENV)/has-test
	$(BIN)/python -m tests.languages.template

my-board: $(VENV)/has-test
	$(if $(CONFIG),,$(error Name a settings file: make my-board CONFIG=FILE))
	$(BIN)/python -m board.drawings --config "$(CONFIG)"

kills: $(VENV)/has-test
	$(BIN)/python -m tests.long.kills

flips: $(VENV)/has-test
	$(BIN)/python -m tests.long.flips

proof: $(VENV)/has-test
	$(BIN)/python -m tests.chip.walk

soak: $(VENV)/has-test
	CROSSINGS=350 $(BIN)/pytest -q -n auto tests/test_crossings.py tests/test_mischief.py
	$(BIN)/python -m tests.long.soak $(ARGS)

mutants: $(VENV)/has-mutants
	$(BIN)/python -m tests.long.mutants

skill: $(VENV)/has-test
	$(BIN)/python -m tests.games.rush_skill
	$(BIN)/python -m tests.games.sjoelen.skill
	$(BIN)/python -m tests.games.sandbox.skill
	$(BIN)/python -m tests.games.blind_skill

# A 32-bit Pi has Pillow only from apt, so there this venv sees the system's packages.
bench:
	$(PYTHON) -m venv $(if $(filter 32,$(shell getconf LONG_BIT)),--system-site-packages) .venv-bench
	.venv-bench/bin/python -m pip install -q '.$(if $(filter 32,$(shell getconf LONG_BIT)),,[sim])'
	.venv-bench/bin/python -m tests.bench $(ARGS)

test-pi: $(VENV)/has-test
	$(BIN)/pytest tests/pi -v -s --tb=short $(ARGS)

test-windows: $(VENV)/has-laptops
	$(BIN)/pytest tests/windows -v --tb=short $(ARGS)

wheels: $(VENV)/has-laptops
	$(BIN)/python -m tests.long.wheels

sim/web/node_modules/installed: sim/web/package-lock.json
	@command -v npm >/dev/null || { echo "Building the site needs Node.js 20.11 or later, with npm."; exit 1; }
	cd sim/web && npm ci --ignore-scripts
	touch $@

$(VENV)/has-%: pyproject.toml $(STALE)
	@$(PYTHON) firmware/whackalight/python_check.py
	$(if $(STALE),rm -f $(VENV)/has-* $(BIN)/python $(BIN)/python3 $(BIN)/python3.*)
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install -q -e '.[$*]'
	touch $@
