"""The game under systemd, and from a root shell."""

import re
import time

from ..cabinet import COIN_MODE, CONFIG
from ..host import require, wait_for

WORST_EXPOSURE = 2.5
# Saving starts within four seconds of a change.
SAVE_SECONDS = 6


def require_score(cabinet, unit):
    report = cabinet.shell(f"systemd-analyze security --no-pager {unit}")
    score = float(re.search(r"Overall exposure level for \S+: ([\d.]+)", report)[1])
    require(score <= WORST_EXPOSURE, f"{unit} scores {score}:\n{report}")
    return f"Exposure: {score}."


def sandbox(cabinet):
    """The unit is confined, `doctor` finds nothing wrong, and the journal is quiet."""
    cabinet.restart()
    cabinet.require_health()
    said = cabinet.journal()
    cabinet.new_game()
    cabinet.walk("left")
    require(cabinet.journal() == said, f"playing wrote to the journal: {cabinet.journal().removeprefix(said)}")
    return require_score(cabinet, "naqbu.service")


def wait_for_restart(cabinet, stop):
    process = cabinet.service("MainPID")
    cabinet.shell(f"kill -{stop} {process}")
    wait_for("a restart", lambda: cabinet.service("MainPID") not in (process, "0"))
    cabinet.see("title")


def kill(cabinet):
    """After SIGKILL it restarts, and the hero continues."""

    def stays_unchanged():
        listing = "cat /var/lib/naqbu/naqbu.db* | cksum"
        before = cabinet.shell(listing)
        time.sleep(SAVE_SECONDS)
        return cabinet.shell(listing) == before

    cabinet.restart()
    cabinet.new_game()
    _, hero = cabinet.walk("left")
    wait_for("the store to fall quiet", stays_unchanged)
    wait_for_restart(cabinet, "KILL")
    continued = cabinet.continue_game()
    require(continued == hero, f"{hero} came back as {continued}")
    cabinet.see_hero("continued", hero)
    cabinet.walk("right")


def watchdog(cabinet):
    """A frozen game is restarted."""
    cabinet.restart(encoder=None)
    before = cabinet.journal().count("Watchdog timeout")
    wait_for_restart(cabinet, "STOP")
    require(cabinet.journal().count("Watchdog timeout") == before + 1, "it was not the watchdog that restarted it")


def broken_config(cabinet):
    """With its config broken or emptied it starts, stays in coin mode and says so."""
    cabinet.restart(COIN_MODE, encoder=None)
    for damage, complaint in (("echo 'stik = 4' >>", "naqbu.toml:3:"), (": >", "has gone from [coins]")):
        cabinet.shell(f"{damage} {CONFIG}; systemctl restart naqbu")
        require(cabinet.wait_for_screen("title")["free_play"] is False, "it fell to free play")
        require(complaint in cabinet.service("StatusText"), f"it says {cabinet.service('StatusText')!r}")
        cabinet.shell("if naqbu-cabinet check-config; then false; fi")
    cabinet.photograph("broken-config")
