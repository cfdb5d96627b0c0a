"""Shows that the game plays, draws and saves the same on other processors as on this machine."""

import contextlib
import json
import re
import sqlite3

from . import mirror
from .host import FULL, HERE, require, say

OPTIONS = ("--seed", "7", "--floor", "2", "--size", "640x480")
LEAST_TURNS = 20
# The hero and the floors. The house is left out, because its id is random on purpose.
SAVED_GAME = "SELECT record FROM parts ORDER BY id"

NEW_GAME = "tap start\nwait 1000\ntap a\nwait 3000\n"
CONTINUE = "tap start\nwait 1000\ntap down\ntap a\nwait 4000\ntap a\n"
# Explores, and strikes whatever stops it.
LEG = "status\n" + "tap f\nwait 1500\ntap a\ntap a\ntap a\n" * 4 + "status\ntext\n"


def outcome(folder, printed):
    """Everything that a script has left behind, by name."""
    (folder / "printed.txt").write_text(printed)
    with contextlib.closing(sqlite3.connect(folder / "naqbu.db")) as store:
        stored = store.execute(SAVED_GAME).fetchall()
    require(stored, f"the script saved no game in {folder}")
    pictures = {file.name: file.read_bytes() for file in folder.glob("*.png")}
    return {"printed.txt": printed, "naqbu.db": stored, **pictures}


def turns_shown(printed):
    statuses = (json.loads(line) for line in printed.splitlines() if line.startswith('{"'))
    return [status["turn"] for status in statuses if status["screen"] == "play"]


def require_same(first, second, what):
    differing = sorted(name for name in first | second if first.get(name) != second.get(name))
    require(not differing, f"{what} differ in {', '.join(differing)}")


def check_script(native_mirror, arm64_mirror):
    def play(command, name):
        folder = mirror.fresh_folder(name)
        return outcome(folder, mirror.play(command, folder, (HERE / "same-game.script").read_text(), *OPTIONS))

    native = play(native_mirror, "script-native")
    turns = max(turns_shown(native["printed.txt"]), default=0)
    require(turns >= LEAST_TURNS, f"the script played only {turns} turns, which shows too little")
    require_same(native, play(arm64_mirror, "script-arm64"), "script-native and script-arm64")
    say(f"ok: after {turns} turns, arm64 agrees on {', '.join(sorted(native))}")


def check_moving_save(native, arm64, armv7):
    """One save is handed from build to build, and another stays at home. Both play the same legs."""
    route = (armv7, native, arm64, armv7, native)
    home, abroad = mirror.fresh_folder("save-at-home"), mirror.fresh_folder("save-abroad")
    last = None
    for leg, traveller in enumerate(route):
        script = (CONTINUE if leg else NEW_GAME) + LEG
        stayed, moved = (
            outcome(folder, mirror.play(command, folder, script, *OPTIONS))
            for command, folder in ((native, home), (traveller, abroad))
        )
        require_same(stayed, moved, f"after leg {leg + 1}, {home.name} and {abroad.name}")
        turns = turns_shown(moved["printed.txt"])
        played_on = len(turns) == 2 and last in (None, turns[0]) and turns[1] > turns[0]
        require(played_on, f"leg {leg + 1} played turns {turns}, after turn {last}")
        last = turns[1]
    say(f"ok: a save goes from 32-bit ARM to x86-64, arm64, 32-bit ARM and x86-64, identical after {last} turns")


def check_golden_frames(toolchain):
    report = toolchain.cargo("test", "--quiet", "--test=portable", "golden", capture=True)
    require(re.search(r"test result: ok\. [1-9]", report), f"no golden-frame test ran:\n{report}")
    say("ok: arm64 draws the golden frames")


def check_whole_runs(toolchain, **options):
    chosen = "runs::" if FULL else "largest_seed"
    report = toolchain.cargo("test", "--quiet", "--test=portable", chosen, capture=True, **options)
    passed = re.search(r"test result: ok\. ([1-9]\d*)", report)
    require(passed, f"no recorded run was replayed:\n{report}")
    say(f"ok: {toolchain.target} passes {passed[1]} tests of whole recorded runs")
