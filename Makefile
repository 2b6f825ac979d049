# The first Python here that pyproject.toml allows.
PYTHON ?= $(shell for python in python3 python3.13 python3.12 python3.11 python3.14; do \
	$$python -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))' 2>/dev/null \
	&& echo $$python && break; done)
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --no-compile --constraint constraints.txt
UV_INSTALL := $(BIN)/uv pip install --quiet --python .venv
# A file's tests share a drawn table or a service, so they stay together. conftest.py orders the files.
PYTEST := $(BIN)/pytest --quiet --numprocesses auto --dist loadfile --no-loadscope-reorder
CHECKS := check-wheel check-oldest check-released-docs check-platforms check-systemd check-hardware

# Containers often set this, and each Cardmat that a test starts would then compile every library.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run demo app quick test lint ci browsers $(CHECKS) catalogues constraints training-tools models

run: .venv/.installed
	$(BIN)/cardmat run $(OPTIONS)

demo: .venv/.installed
	$(BIN)/cardmat demo $(OPTIONS)

app:
	PYTHON=$(PYTHON) .ci/app/build

quick: .venv/.installed-dev
	$(PYTEST) -m 'not slow'

test: .venv/.installed-dev browsers
	$(PYTEST)

browsers: .venv/.installed-dev
	@.ci/install-browsers

lint: .venv/.installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

# What .ci/run does. The tests come first, since they take longest.
ci: test lint $(CHECKS)

$(CHECKS): .venv/.installed-dev
	.ci/$@

# Brings the translations in line with the source. NEW=it starts another language.
catalogues: .venv/.installed-dev
	$(BIN)/python -m tests.wording.catalogues $(NEW)

# The newest versions that pyproject.toml allows. Run .ci/run before committing them.
constraints: .venv/.installed-dev
	$(BIN)/uv pip compile --quiet --upgrade --universal --python-version 3.11 --extra app --extra dev \
		--no-annotate --custom-compile-command 'make constraints' pyproject.toml -o constraints.txt
	.ci/check-platforms --newest

node_modules/.package-lock.json: package-lock.json
	npm ci --silent

$(BIN)/pip:
	$(or $(PYTHON),$(error Cardmat needs Python 3.11 to 3.14. Without it, use uv: see the README)) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Setting Cardmat up in .venv. This happens once."
	@$(INSTALL) --editable .
	@touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) uv
	$(UV_INSTALL) --constraint constraints.txt --editable '.[dev]'
	@# The makers' panel drivers, to test ours against. What they depend on builds only on a Pi.
	$(UV_INSTALL) --no-deps waveshare-epaper inky gpiod gpiodevice
	touch $@ .venv/.installed

# Training needs Debian's fonts and clip art, more font families from npm, and torch.
FONTS := build/fonts
FAMILIES := abril-fatface aleo almendra arvo besley germania-one josefin-sans manufacturing-consent \
	medievalsharp oswald pirata-one rye unifrakturcook unifrakturmaguntia

training-tools:
	apt-get install -y --no-install-recommends $(if $(shell command -v npm),,npm) \
		mate-backgrounds openclipart-png tuxpaint-stamps-default fonts-breip fonts-cabin \
		fonts-comic-neue fonts-dancingscript fonts-dejavu fonts-freefont-ttf fonts-kaushanscript \
		fonts-league-spartan fonts-liberation fonts-noto-core fonts-quicksand fonts-roboto-slab \
		fonts-symbola fonts-urw-base35

$(FONTS):
	mkdir -p $@.part
	cd $@.part && for family in $(FAMILIES); do \
		tar xzf "$$(npm pack --silent @fontsource/$$family@5.3.0)" --wildcards \
			--strip-components=2 'package/files/*-latin-[4-8]00-normal.woff' || exit; done
	mv $@.part $@

# The run starts from the networks of that commit. `make models START=` starts from nothing.
START := build/f7c4e28
TRAIN := .venv-train/bin/python -m vision.training '$(ART)' --fonts $(FONTS) \
	$(if $(START),--start-from $(START) --keep finder) $(OPTIONS)

build/f7c4e28:
	mkdir -p $@.part
	git archive $(@F):vision/models | tar x -C $@.part
	cp $@.part/finder.onnx $@.part/magnifier.onnx
	mv $@.part $@

.venv-train/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv-train
	.venv-train/bin/pip install --quiet --constraint constraints.txt --editable '.[train]'
	touch $@

# With -j, the networks train side by side.
models: train-magnifier train-proofreader train-inspector train-finder train-reader
	$(TRAIN)

train-%: $(FONTS) $(START) .venv-train/.installed
	$(if $(ART),,$(error Name the folder of card art: make models ART=FOLDER))
	$(TRAIN) --only $*
