"""The command line."""

import argparse
import signal
import sys

from . import bench, card, checks, image, mirror, packages, portability, toolchain
from .host import FULL, Failure, background, say
from .screens import Screens

COMPARISONS = ("same-game", "golden-frames", "whole-runs", "host-packages", "moving-save")
GROUPS = {"compare": COMPARISONS, "boot": tuple(checks.ALL), "card": tuple(card.ALL)}
EVERY_CHECK = {name for names in GROUPS.values() for name in names}
USUAL_CHECKS = EVERY_CHECK if FULL else EVERY_CHECK - set(card.SLOW)


def parse():
    """The checks to make."""
    parser = argparse.ArgumentParser(
        prog="tests/virtual-cabinet/run",
        usage="%(prog)s [CHECK ...]\n       %(prog)s bench [ARGUMENT ...]",
        description="With no arguments it makes every check but the card's slow ones, which NAQBU_FULL=1 adds. "
        "`bench` counts arm64 instructions instead.",
        epilog=" ".join(f"`{group}` stands for: {', '.join(names)}." for group, names in GROUPS.items()),
    )
    parser.add_argument("checks", nargs="*", metavar="CHECK")
    wanted = {name for word in parser.parse_args().checks for name in GROUPS.get(word, [word])}
    if unknown := wanted - EVERY_CHECK:
        parser.error(f"there is no check {min(unknown)}; --help lists them")
    return wanted or USUAL_CHECKS


def build_and_replay(armv7, replays):
    programs = armv7.build(at_leisure=True)
    if replays:
        portability.check_whole_runs(armv7, at_leisure=True)
    return programs


def check(wanted, meanwhile):
    in_guest = [name for name in checks.ALL if name in wanted]
    on_card = [name for name in card.ALL if name in wanted]
    # Downloads overlap the first build. The card and the 32-bit build overlap the plain guest, which
    # leaves a core idle.
    debian = meanwhile.submit(card.prepare) if on_card else None
    root = meanwhile.submit(image.cached) if in_guest else None
    armv7 = meanwhile.submit(toolchain.armv7) if wanted & {"moving-save", "whole-runs"} else None
    arm64 = toolchain.arm64()
    programs, native_programs = arm64.build(), mirror.build()
    native_mirror, arm64_mirror = (native_programs / "naqbu-sim",), (*arm64.emulator, programs / "naqbu-sim")
    if "golden-frames" in wanted:
        portability.check_golden_frames(arm64)
    if "whole-runs" in wanted:
        portability.check_whole_runs(arm64)
    if "same-game" in wanted:
        portability.check_script(native_mirror, arm64_mirror)
    if "host-packages" in wanted:
        packages.check_for_this_machine(native_programs)
    screens = Screens(native_mirror) if in_guest or on_card else None
    card_checks = debian and meanwhile.submit(card.run, programs, screens, on_card)
    armv7_programs = armv7 and meanwhile.submit(build_and_replay, armv7.result(), "whole-runs" in wanted)
    if in_guest:
        checks.run(root.result(), programs, screens, in_guest)
    if on_card:
        debian.result()
        card_checks.result()
    if armv7:
        armv7_mirror = (*armv7.result().emulator, armv7_programs.result() / "naqbu-sim")
        if "moving-save" in wanted:
            portability.check_moving_save(native_mirror, arm64_mirror, armv7_mirror)


def main():
    # An exception, unlike the default action, ends the programs that are running.
    for stop in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda number, _: sys.exit(128 + number))
    try:
        if sys.argv[1:2] == ["bench"]:
            bench.run(image.cached(), toolchain.arm64().build(), sys.argv[2:])
            return
        with background() as meanwhile:
            check(parse(), meanwhile)
    except Failure as failure:
        say(f"FAILED: {failure}")
        sys.exit(1)


main()
