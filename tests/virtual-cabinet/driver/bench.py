"""Counts arm64 instructions by running `naqbu-cabinet bench` on a clock that counts them."""

import argparse
import json
import re
import shlex

from .guest import booted
from .host import require, say

# One instruction is one guest nanosecond, so the milliseconds printed are millions of instructions.
COUNTING = ("-icount", "shift=0,sleep=off")
PATIENCE_SECONDS = 3600
WORST, MEAN = "worst frame", "mean of real play"
# Millions of instructions, in every view and rotation of this screen.
TARGETS = {WORST: 9.0, MEAN: 4.0}
JUDGED_SCREEN = ("1920x1080", "rgb565")


def run(image, programs, arguments):
    # The agent is the only process: no systemd, no display and nothing else to count.
    files = {f"usr/bin/{name}": programs / name for name in ("naqbu-agent", "naqbu-cabinet")}
    with booted(image, files, "/usr/bin/naqbu-agent", qemu_options=COUNTING) as guest:
        report = guest.shell(shlex.join(["/usr/bin/naqbu-cabinet", "bench", *arguments]), PATIENCE_SECONDS)
    print(report, flush=True)
    judge(report, arguments)


def judge(report, arguments):
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--size", default=JUDGED_SCREEN[0])
    parser.add_argument("--format", default=JUDGED_SCREEN[1])
    parser.add_argument("--json", action="store_true")
    parser.add_argument("-h", "--help", action="store_true")
    options, _ = parser.parse_known_args(arguments)
    if options.help or (options.size, options.format) != JUDGED_SCREEN:
        return
    counts, shed, skipped = read_json(report) if options.json else read_table(report)
    require(WORST in counts, "the report has no worst frame")
    missed = [name for name, count in counts.items() if count > TARGETS[name]]
    for name, count in counts.items():
        say(f"{name}: {count:.2f} million, {'MISSED' if name in missed else 'held'} (at most {TARGETS[name]:g})")
    require(not missed, f"too many instructions: {' and '.join(missed)}")
    require(not shed, "effects were shed")
    require(not skipped, "frames were skipped: add --replays 1")


def read_json(report):
    """The counts, whether any effect was shed, and whether any frame was skipped."""
    found = json.loads(report)
    scenes = found["scenes"]
    counts = {WORST: max(scene["max_ms"] for scene in scenes)}
    if "real_play_mean_ms" in found:
        counts[MEAN] = found["real_play_mean_ms"]
    return counts, any(scene["shed"] for scene in scenes), any(scene["frame_step"] > 1 for scene in scenes)


def read_table(report):
    """The same, from the table."""
    counts = re.findall(rf"^({WORST}|{MEAN}) +([\d.]+)", report, re.MULTILINE)
    shed = re.findall(r"^\S+ +[\d.]+ +[\d.]+ +\d+ +(\d+)", report, re.MULTILINE)
    return {name: float(count) for name, count in counts}, any(map(int, shed)), "(one frame in" in report
