"""A touchscreen on a display that stands on its side."""

import json
import time

from PIL import Image

from .. import mirror
from ..cabinet import ARRIVAL_SECONDS, as_toml, position
from ..host import wait_for
from ..screens import HEIGHT, WIDTH, correlation

SETTINGS = {"display.rotate": 90, "game.fixed_seed": 1}
# Turned, its grid stands in the middle of a small margin.
CELL_WIDTH, CELL_HEIGHT = 15, 30
STEPS = 3
ALIKE = 0.85


class Rehearsal:
    """The same touches in the mirror, which shows where each next one must go."""

    def __init__(self, native_mirror):
        self.mirror, self.script = native_mirror, "wait 6000"

    def aim(self, locate):
        """Touches the pixel that `locate` finds from the status and the text. Gives it, and the picture before."""
        folder = mirror.fresh_folder("rehearsal")
        (folder / "turned.toml").write_text(as_toml(SETTINGS))
        options = ("--size", f"{WIDTH}x{HEIGHT}", "--touch", "--config", "turned.toml")
        script = f"{self.script}\nshot seen.png\nstatus\ntext"
        status, *lines = mirror.play(self.mirror, folder, script, *options).splitlines()
        x, y = locate(json.loads(status), lines)
        self.script += f"\ntouch {x} {y}\nwait 3000"
        return (x, y), Image.open(folder / "seen.png").convert("RGB").reduce(8)


def at_words(words):
    def locate(_status, lines):
        column, row = [(line.index(words), row) for row, line in enumerate(lines) if words in line][-1]
        x = (WIDTH + (len(lines) - 2 * row - 1) * CELL_HEIGHT) // 2
        return x, (HEIGHT + (2 * column + 1 - len(lines[0])) * CELL_WIDTH) // 2

    return locate


def west_of_the_hero(status, _lines):
    x, y, width, height = status["hero_box"]
    return x + width // 2, y + height // 2 - STEPS * height


def rotated(cabinet):
    """On a rotated display, a touchscreen starts a run and travels."""
    rehearsal = Rehearsal(cabinet.screens.mirror)
    taps = [rehearsal.aim(place) for place in (at_words("PRESS START"), at_words("New game"), west_of_the_hero)]

    def touch(name):
        (x, y), expected = taps.pop(0)
        cabinet.wait_for_picture(name, lambda seen: correlation(seen.reduce(8), expected), lambda l: l >= ALIKE)
        time.sleep(ARRIVAL_SECONDS)
        cabinet.guest.order({"touch": [x / WIDTH, y / HEIGHT]})

    cabinet.restart(SETTINGS, encoder=None)
    cabinet.guest.order("plug_touchscreen")
    wait_for("the game to take the touchscreen", lambda: "as a touchscreen" in cabinet.journal())
    touch("turned-title")
    touch("turned-list")
    x, y = position(cabinet.wait_for_screen("play"))
    touch("turned-town")
    cabinet.wait_for_status("the hero to travel", lambda status: position(status) == (x - STEPS, y))
    cabinet.unplug()
