"""The package's life, from `dpkg --install` to `dpkg --purge`."""

from ..cabinet import CONFIG
from ..host import require
from .display import require_pages

HELD = ("cabinet_id", "houses", "parked_heroes", "scores", "coins")


def dpkg(cabinet, arguments):
    return cabinet.shell(f"dpkg {arguments} 2>&1 </dev/null")


def install(cabinet):
    """Installed with dpkg, it plays on a stock kernel's one page, and a reboot brings the title on two."""
    cabinet.shell("systemctl is-system-running --wait || true")
    dpkg(cabinet, "--install /root/cabinet.deb")
    require(cabinet.service("ActiveState") == "inactive", "the game took the console during the install")
    cabinet.shell("systemctl start naqbu")
    cabinet.take_up()
    cabinet.new_game(is_first=True)
    before, after = cabinet.walk("left")
    cabinet.see_hero("one-page", after, not_at=before)
    require_pages(cabinet, "one page")

    cabinet.guest.reboot()
    cabinet.see("title")
    owner = cabinet.shell(f"stat --format=%U /proc/{cabinet.service('MainPID')}/task")
    require(owner == "naqbu", f"the game runs as {owner}")
    require_pages(cabinet, "two pages")
    require(not cabinet.has_login_prompt(), "the login prompt started beside the game")
    line = cabinet.service("StatusText")
    require(line.endswith("screen; free play"), f"`systemctl status` says {line!r}")


def upgrade_and_remove(cabinet):
    """An upgrade restarts the game; upgrade, removal and purge keep the state."""

    def held():
        return {name: value for name, value in cabinet.records().items() if name in HELD}

    cabinet.restart({"timings.steer_ms": 81})
    cabinet.new_game()
    _, hero = cabinet.walk("left")
    before, process = held(), cabinet.service("MainPID")
    require(before["parked_heroes"] > 0, f"there is nothing to keep: {before}")

    dpkg(cabinet, "--install /root/upgrade.deb")
    require(cabinet.service("MainPID") not in (process, "0"), "the upgrade did not restart the game")
    require("steer_ms = 81" in cabinet.shell(f"cat {CONFIG}"), "the upgrade replaced the config")
    require(held() == before, f"the upgrade changed {before} to {held()}")

    dpkg(cabinet, "--remove naqbu-cabinet")
    require(not cabinet.status(), "the game outlived its package")
    cabinet.shell(f"test -e {CONFIG}; test ! -e /usr/bin/naqbu-cabinet")
    dpkg(cabinet, "--purge naqbu-cabinet")
    cabinet.shell(f"test ! -e {CONFIG}; test ! -L /etc/systemd/system/multi-user.target.wants/naqbu.service")

    dpkg(cabinet, "--install /root/cabinet.deb")
    cabinet.shell("systemctl is-enabled naqbu")
    require(held() == before, f"purging changed {before} to {held()}")
    cabinet.restart()
    continued = cabinet.continue_game()
    require(continued == hero, f"{hero} came back as {continued}")
