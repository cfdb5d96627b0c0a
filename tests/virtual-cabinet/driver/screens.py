"""Recognises screendumps, by comparing them with the mirror's pictures of the same screens."""

import json
import statistics

from PIL import Image

from . import mirror

WIDTH, HEIGHT = 1280, 720
COLUMNS, ROWS = 80, 30
CELL_WIDTH, CELL_HEIGHT = 12, 24
LEFT = (WIDTH - COLUMNS * CELL_WIDTH) // 2

# On a busy machine a lesson or a demo can pass unseen, and each floor has its own look.
SCRIPT = """
wait 10000
shot title.png
wait 24000
shot kinglist.png
wait 6000
shot kinglist-2.png
wait 6000
shot kinglist-3.png
wait 6000
shot kinglist-4.png
wait 8000
shot demo.png
wait 76000
shot demo-2.png
wait 76000
shot demo-3.png
tap start
wait 1000
tap a
wait 3000
shot play.png
status
"""

# The cells (column, row, columns, rows) that mark a screen whatever the seed and the moment.
LANDMARKS = {
    "title": (0, 0, COLUMNS, ROWS),
    "kinglist": (0, ROWS - 2, COLUMNS // 4, 2),
    "demo": (0, ROWS - 2, COLUMNS // 4, 2),
    "play": (COLUMNS * 3 // 4, ROWS - 1, COLUMNS // 4, 1),
}
# Curved glass and sway move a letter by up to this many pixels.
WANDER = 2


def cells(picture, column, row, columns, rows):
    x, y = LEFT + column * CELL_WIDTH, row * CELL_HEIGHT
    return picture.crop((x, y, x + columns * CELL_WIDTH, y + rows * CELL_HEIGHT))


def correlation(first, second):
    """1 for the same picture, about 0 for unrelated ones, and 0 if either is blank."""
    try:
        return round(statistics.correlation(first.tobytes(), second.tobytes()), 2)
    except statistics.StatisticsError:
        return 0


class Screens:
    def __init__(self, native_mirror):
        self.mirror = native_mirror
        folder = mirror.fresh_folder("expected")
        printed = mirror.play(native_mirror, folder, SCRIPT, "--size", f"{WIDTH}x{HEIGHT}")
        self.expected = {
            name: [Image.open(file).convert("RGB") for file in folder.glob(f"{name}*.png")]
            for name in LANDMARKS
        }
        x, y, width, height = json.loads(printed)["hero_box"]
        self.hero = self.expected["play"][0].crop((x, y, x + width, y + height)).convert("L")

    def likeness(self, picture, name):
        """How like that screen a picture is, ignoring detail as fine as a twinkle."""
        seen, *wanted = (cells(each, *LANDMARKS[name]).reduce(4) for each in (picture, *self.expected[name]))
        return max(correlation(seen, each) for each in wanted)

    def hero_likeness(self, picture, box, east=0):
        """How like the hero's letter the square is that lies so far east of a status's `hero_box`."""
        (x, y, width, height), grey = box, picture.convert("L")
        reach = range(-WANDER, WANDER + 1)
        corners = ((x + east * width + across, y + down) for across in reach for down in reach)
        squares = (grey.crop((left, top, left + width, top + height)) for left, top in corners)
        return max(correlation(square.resize(self.hero.size), self.hero) for square in squares)
