# Needs only Python 3.11 or later. `make help` lists the targets.
PYTHON ?= python3
UV := $(or $(shell command -v uv),$(CURDIR)/.tools/uv/bin/uv)
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(CURDIR)/.tools/bin:$(PATH):$(dir $(UV))
# Trust the machine's certificates, as pip does behind a company's proxy.
export UV_SYSTEM_CERTS ?= 1
# uv installs no bytecode, so with this set every process would compile its libraries again.
unexport PYTHONDONTWRITEBYTECODE
SYNC := "$(UV)" sync --quiet --frozen --inexact
# The tests of a file share its servers, so they stay in one process.
PYTEST := pytest -q --numprocesses auto --maxprocesses 4 --dist loadfile
FLOORS := $(CURDIR)/.tools/floors
TEST_TOOLS := hypothesis 'moto[server]' pandas polars psutil pytest pytest-xdist reportlab warcio
TARGETS := x86_64-apple-darwin:3.13 \
	$(foreach machine,x86_64-manylinux_2_28 aarch64-manylinux_2_28 aarch64-apple-darwin,$(machine):3.11 $(machine):3.14)

.PHONY: help demo test test-slow test-floors wheels test-all lint format docs images bench stack stack-down base tools

help: ## List the targets
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile | expand -t 12

demo: base ## Serve the demo site, harvest it and query the tables
	@python examples/demo.py

test: tools ## Run the quick tests
	$(PYTEST) -m "not slow"

test-slow: tools ## Run the tests that need a cluster, a scheduler, many processes or many nights
	$(PYTEST) -m slow

test-floors: $(UV) ## Run the quick tests on the oldest versions that pyproject.toml allows
	"$(UV)" venv --quiet --clear --python "$(PYTHON)" $(FLOORS)
	"$(UV)" pip compile --quiet --all-extras --resolution lowest-direct -c .ci/floors.txt \
		-o $(FLOORS)/pins.txt pyproject.toml
	"$(UV)" pip install --quiet --python $(FLOORS) -r $(FLOORS)/pins.txt -e . $(TEST_TOOLS)
	PATH="$(FLOORS)/bin:$$PATH" $(PYTEST) -m "not slow"
	PATH="$(FLOORS)/bin:$$PATH" $(PYTEST) -m slow tests/airflow_dags/test_platforms.py tests/spark/test_engine.py

wheels: $(UV) ## Check that the base install needs no compiler on other machines
	@for target in $(TARGETS); do echo "$$target"; "$(UV)" pip compile --quiet --only-binary :all: \
		--python-platform "$${target%:*}" --python-version "$${target#*:}" pyproject.toml >/dev/null || exit; done

test-all: test test-slow ## Run every test

lint: tools ## Check style, types and the direction of imports
	ruff check .
	ruff format --check .
	mypy
	lint-imports

format: tools ## Format the code
	ruff check --fix .
	ruff format .

docs: tools ## Rewrite the reference pages and JSON Schemas from the code
	python tests/support/reference.py

images: tools ## Take the screenshots in docs/images again
	python tests/support/screenshots.py

bench: tools ## Compare with peers: make bench DATA=folder [AREA=strip]
	@test -n "$(DATA)" || { echo "Name the data: make bench DATA=folder. docs/measurements.md says what it holds."; exit 2; }
	$(SYNC) --all-extras --all-groups
	@for bench in tests/benchmarks/bench_$(or $(AREA),*).py; do echo "== $$bench"; python $$bench "$(DATA)" || exit; done

stack: tools ## Start S3, Spark and Airflow on loopback, and run the demo through them
	python infra/stack.py up

stack-down: tools ## Stop what `make stack` started
	python infra/stack.py down

base: $(UV)
	@$(SYNC) --no-dev

tools: $(UV)
	@$(SYNC) --all-extras

$(CURDIR)/.tools/uv/bin/uv:
	$(PYTHON) -m venv .tools/uv
	.tools/uv/bin/pip install --quiet uv
