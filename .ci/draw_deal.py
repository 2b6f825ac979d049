"""Draws the deal that the checks in this folder read. Usage: draw_deal.py FILE.jpg"""

import sys
from pathlib import Path

import cv2

from vision.scenes import lay_in_zones

deal = lay_in_zones({1: "KS", 2: "10H", 3: "4C", 4: "7D"}, zones=(2, 2))
Path(sys.argv[1]).write_bytes(cv2.imencode(".jpg", deal)[1].tobytes())
