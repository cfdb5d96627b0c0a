"""Updates that are good, foreign and broken, one after another on one card."""

import gzip

from ..checks.power import insert_coins
from ..host import require, say, wait_for
from ..usb import MOUNT
from .cabinet import COIN_SETTINGS, INSTALL_SECONDS
from .image import FOLDER, SCRIPTS
from .machines import BOOT_SECONDS, Virt, cabinet_with

URL = "http://127.0.0.1:8080/naqbu.bin"
# With no initrd that it can use, the kernel finds no root and panics.
PANICS = {"/boot/initrd.gz": gzip.compress(b"")}
GAME, SPOIL = "/usr/bin/naqbu-cabinet", "/var/lib/naqbu/spoil"
# It plays until it is told to, and then leaves the state as no older version could read it. It never
# reports its status, so it cannot be kept meanwhile.
CRASHING_GAME = f"""#!/bin/sh
[ $# = 0 ] || exit 1
[ -e {SPOIL} ] || exec {GAME}.real
for file in /var/lib/naqbu/naqbu.*; do echo newer >$file; done
kill -SEGV $$
"""
# Its deadline is cut short, so that the hang need not be waited out for ten minutes.
HANGS = {
    "/usr/lib/systemd/systemd": b"#!/bin/sh\nexec sleep infinity\n",
    "/usr/lib/naqbu-card/deadline": (SCRIPTS / "root/usr/lib/naqbu-card/deadline").read_bytes().replace(b"600", b"10"),
}


def install_from_stick(cabinet, bundle):
    """Plugging it in is enough."""
    return cabinet.plug_stick_with(bundle, "naqbu.raucb"), cabinet.wait_for_outcome()


def require_ready(outcome, version):
    require(outcome == {"state": "ready", "version": version}, f"the update ended as {outcome}")


def refuse_foreign(cabinet, image):
    counters = cabinet.counters()
    stick, outcome = install_from_stick(cabinet, image.update("99", keys=FOLDER / "foreign-keys"))
    require("is not signed with this cabinet's key" in outcome.get("reason", ""), f"a foreign update ended as {outcome}")
    require(cabinet.counters() == counters, f"it changed {counters} to {cabinet.counters()}")
    stick.pull()


def roll_back(cabinet, image, version, files, restart):
    """`restart` takes the cabinet through the failure and back to a game, and returns the coins put in meanwhile."""
    running = cabinet.card_status()["version"]
    cabinet.earn()
    stick, outcome = install_from_stick(cabinet, image.update(version, files))
    require_ready(outcome, version)
    require(cabinet.status()["screen"] == "play", f"the update interrupted the game: {cabinet.status()}")
    # The old version takes coins to the last.
    insert_coins(cabinet, 1)
    held = cabinet.held()
    cabinet.guest.cut_power()
    coins = restart(cabinet)
    status = cabinet.card_status()
    require((status["version"], status["failed_version"]) == (running, version), f"it came back as {status}")
    cabinet.require_held(held | {name: held[name] + coins for name in ("coins", "credits")})
    stick.plug()
    outcome = cabinet.wait_for_outcome()
    require("is passed over" in outcome.get("reason", ""), f"offered again, it ended as {outcome}")
    stick.pull()


def require_state_kept(cabinet):
    kept = cabinet.shell("ls /var/lib/naqbu-card /var/lib/naqbu")
    require("state-" not in kept and "tally" not in kept, f"a state that was whole did not simply stay: {kept}")


def panic(cabinet):
    require(cabinet.boot() == 3, "the kernel did not have three tries")
    require(cabinet.guest.console.read_text(errors="replace").count("Kernel panic") == 3, "it did not panic")
    require_state_kept(cabinet)
    return 0


def hang(cabinet):
    require(cabinet.boot() == 3, "the system did not have three tries")
    require_state_kept(cabinet)
    return 0


def cut_when_said(guest, words):
    """Switches on, and off again as soon as the console has these words."""
    start = guest.console.stat().st_size
    guest.switch_on()
    wait_for(f"'{words}'", lambda: words.encode() in guest.console.read_bytes()[start:], patience=BOOT_SECONDS, pause=0.005)
    guest.cut_power()
    say(f"cut at '{words}'")


def crash(cabinet):
    coins = 2
    cut_when_said(cabinet.guest, "copying the state")
    cabinet.boot()
    insert_coins(cabinet, coins)
    cabinet.shell(f"touch {SPOIL}; systemctl kill --signal=KILL naqbu")
    cabinet.guest.wait_until_off(INSTALL_SECONDS)
    cut_when_said(cabinet.guest, "is booked in the copy")
    cabinet.boot()
    spoilt = cabinet.shell("cd /var/lib/naqbu-card; cat state-of-failed-update/naqbu.db; head -n 1 failed-update.log")
    require(spoilt.startswith("newer") and "keeps stopping" in spoilt, f"the failed version left {spoilt}")
    return coins


def wait_until_kept(cabinet, version):
    require(cabinet.card_status()["version"] == version, f"it runs {cabinet.card_status()}")
    wait_for("the new system to be kept", lambda: cabinet.service_state("naqbu-prove") == "active", patience=INSTALL_SECONDS, pause=2)
    counters = cabinet.counters()
    require(counters[f"BOOT_{counters['BOOT_ORDER'][0]}_LEFT"] == "9", f"the counters are {counters}")


def take_from_address(cabinet, image, version):
    """The operator asks for it, and the game restarts the cabinet once it is left alone."""
    held = cabinet.held()
    cabinet.plug_stick_with(image.update(version), "naqbu.bin")
    outcome = cabinet.wait_for_outcome()
    require("could not be read" in outcome.get("reason", ""), f"with no server it ended as {outcome}")
    cabinet.shell(f"systemd-run --quiet busybox httpd -f -p 127.0.0.1:8080 -h {MOUNT}")
    cabinet.open_page("system")
    cabinet.tap("a")
    wait_for("the installation to begin", lambda: cabinet.card_status()["update"], lambda it: it["state"] == "installing")
    cabinet.wait_for_update("progress", lambda update: update.get("percent", 100) > 50)
    cabinet.photograph("installing")
    require(cabinet.card_status()["update"]["state"] != "failed", f"it ended as {cabinet.card_status()}")
    if cabinet.status().get("page"):
        cabinet.tap("test")
    cabinet.guest.wait_until_off(INSTALL_SECONDS)
    require(cabinet.boot() == 0, "the new system did not start at once")
    wait_until_kept(cabinet, version)
    cabinet.guest.cut_power()
    cabinet.boot()
    status = cabinet.card_status()
    require((status["version"], status["failed_version"]) == (version, None), f"it came back as {status}")
    cabinet.require_held(held)
    cabinet.require_no_failed_unit()
    kept = cabinet.shell("ls /var/lib/naqbu-card /var/lib/naqbu")
    require("state-of-A" not in kept and "tally" not in kept, f"the copy of the state or its tally is still there: {kept}")


def check(image, screens):
    """A foreign update is refused; a panic, a hang and a crash roll back with every coin; a good one is taken from its address."""
    with cabinet_with(Virt, image, screens, "updates") as cabinet:
        # The console then shows what is said before systemd starts.
        cabinet.guest.add_agent("loglevel=5", "printk.devkmsg=on")
        cabinet.guest.card.write("naqbu.txt", f'[system]\nupdate_url = "{URL}"\n{COIN_SETTINGS}')
        cabinet.boot()
        refuse_foreign(cabinet, image)
        crashes = {GAME: CRASHING_GAME.encode(), f"{GAME}.real": image.read(GAME)}
        for version, files, restart in (("91", PANICS, panic), ("92", HANGS, hang), ("93", crashes, crash)):
            roll_back(cabinet, image, version, files, restart)
            say(f"rolled back from a {restart.__name__}")
        take_from_address(cabinet, image, "94")
