PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt
# A file's tests share a browser or a drawn table, so they stay together.
PYTEST := $(BIN)/pytest --quiet --numprocesses auto --dist loadfile

.PHONY: demo quick test lint constraints training-tools models

demo: .venv/.installed
	$(BIN)/cardmat demo

quick: .venv/.installed-dev
	$(PYTEST) -m 'not slow'

test: .venv/.installed-dev
	$(PYTEST)

lint: .venv/.installed-dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

# The newest versions that pyproject.toml allows. Run .ci/run before committing them.
constraints: .venv/.installed-dev
	$(BIN)/uv pip compile --quiet --upgrade --universal --python-version 3.11 --extra dev \
		--no-annotate --custom-compile-command 'make constraints' pyproject.toml -o constraints.txt

node_modules/.package-lock.json: package-lock.json
	npm ci --silent

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	@# The makers' panel drivers, to test ours against. What they depend on builds only on a Pi.
	$(BIN)/pip install --quiet --no-deps waveshare-epaper inky gpiod gpiodevice
	touch $@ .venv/.installed

# Training needs Debian's fonts and clip art, more font families from npm, and torch.
FONTS := build/fonts
FAMILIES := abril-fatface aleo almendra arvo besley germania-one josefin-sans manufacturing-consent \
	medievalsharp oswald pirata-one rye unifrakturcook unifrakturmaguntia

training-tools:
	apt-get install -y --no-install-recommends $(if $(shell command -v npm),,npm) \
		openclipart-png fonts-breip fonts-cabin \
		fonts-comic-neue fonts-dancingscript fonts-dejavu fonts-freefont-ttf fonts-kaushanscript \
		fonts-league-spartan fonts-liberation fonts-noto-core fonts-quicksand fonts-roboto-slab \
		fonts-symbola fonts-urw-base35

$(FONTS):
	mkdir -p $@.part
	cd $@.part && for family in $(FAMILIES); do \
		tar xzf "$$(npm pack --silent @fontsource/$$family@5.3.0)" --wildcards \
			--strip-components=2 'package/files/*-latin-[4-8]00-normal.woff' || exit; done
	mv $@.part $@

# The run starts from the first release's networks. `make models START=` starts from nothing.
START := build/4d99e8c
TRAIN := .venv-train/bin/python -m vision.training '$(ART)' --fonts $(FONTS) \
	$(if $(START),--start-from $(START)) $(OPTIONS)

build/4d99e8c:
	mkdir -p $@.part
	git archive $(@F):vision/models | tar x -C $@.part
	mv $@.part $@

.venv-train/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv-train
	.venv-train/bin/pip install --quiet --constraint constraints.txt --editable '.[train]'
	touch $@

# With -j, the networks train side by side.
models: train-reader train-inspector train-finder
	$(TRAIN)

train-%: $(FONTS) $(START) .venv-train/.installed
	$(if $(ART),,$(error Name the folder of card art: make models ART=FOLDER))
	$(TRAIN) --only $*
