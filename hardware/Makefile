# `make` exports the parts to print into ../build/hardware. `make pictures` redraws the guides'.
OUT ?= ../build/hardware
PYTHON ?= ../.venv/bin/python
IMAGES := ../docs/images
OPENSCAD := openscad --hardwarnings
# Rendering needs a display.
RENDER := xvfb-run --auto-servernum $(OPENSCAD) --colorscheme Tomorrow --imgsize 1800,1200

PARTS := camera-mount.plate camera-mount.spacer button-box.shell button-box.base led-shade.shade
CAMERA_table := 30,0,220,66,0,24,2450
CAMERA_mount := 0,-12,0,66,0,-48,390
CAMERA_box := 0,0,20,48,0,14,420
CAMERA_shade := 0,20,0,72,0,40,280

.PHONY: parts pictures
.SECONDEXPANSION:
.DELETE_ON_ERROR:

parts: $(PARTS:%=$(OUT)/%.stl)

$(OUT)/%.stl: $$(basename $$*).scad
	mkdir -p $(OUT)
	$(OPENSCAD) -D 'part="$(subst .,,$(suffix $*))"' -o $@ $<

pictures: wiring.svg $(patsubst %,$(IMAGES)/build-%.png,table mount box shade) $(IMAGES)/mat.png

wiring.svg: draw_wiring.py
	$(PYTHON) $< >$@

$(IMAGES)/mat.png: ../firmware_host/printing/_art.py ../vision/calibration/_layout.py
	mkdir -p $(OUT)
	$(dir $(PYTHON))cardmat mat --output $(OUT)/mat.pdf
	pdftoppm -png -singlefile -scale-to 960 $(OUT)/mat.pdf $(basename $@)

$(IMAGES)/build-%.png: $(wildcard *.scad) Makefile
	mkdir -p $(IMAGES)
	$(RENDER) -D 'view="$*"' --camera $(CAMERA_$*) -o $@ assembly.scad
	$(PYTHON) -c 'from PIL import Image; Image.open("$@").reduce(2).quantize().save("$@", optimize=True)'
