"""A cabinet that runs from the card."""

import json

from ..cabinet import PAUSE_MS, STEP_MS, Cabinet
from ..checks.package import HELD
from ..checks.power import insert_coins
from ..host import PATIENCE_SECONDS, require, wait_for
from ..usb import Fat32

# Paid play, with the Descent first, and a hero who is not parked while a check waits.
COIN_SETTINGS = '[coins]\nfree_play = false\n[game]\nmodes = ["descent"]\n[timings]\nidle_seconds = 3600\n'
STICK_SECTORS = 1 << 18
INSTALL_SECONDS = 5 * PATIENCE_SECONDS
# The on-screen keyboard, whose cursor starts on the first letter.
KEYBOARD = ("abcdefghijklm", "nopqrstuvwxyz", "0123456789.-_")
HOME_ROWS = {"network": 6, "system": 9}


class CardCabinet(Cabinet):
    def boot(self):
        """Returns how many starts failed first."""
        restarts = self.guest.power_on()
        self.take_up()
        return restarts

    def wake(self):
        """Brings up the title, for long enough to press something. The Test switch would end the guide."""
        wait_for("attract mode", self.status, lambda status: status.get("screen") in ("kinglist", "demo"))
        self.tap("b")
        self.wait_for_screen("title")

    def require_no_failed_unit(self):
        state = self.shell("systemctl is-system-running --wait || systemctl --failed --no-legend")
        require(state == "running", f"the system is {state}")

    def listening(self):
        """The ports, other than a DHCP client's."""
        rows = self.shell("cd /proc/net; cat tcp tcp6 udp udp6").splitlines()
        sockets = (row.split()[1:4:2] for row in rows if "address" not in row)
        return {int(address.partition(":")[2], 16) for address, state in sockets if state in ("0A", "07")} - {68, 546}

    def card_status(self):
        return json.loads(self.shell("cat /run/naqbu-card/status.json"))

    def wait_for_update(self, what, accept):
        return wait_for(what, lambda: self.card_status()["update"], accept, INSTALL_SECONDS, pause=1)

    def wait_for_outcome(self):
        """Of the look that a stick has set off, or that is under way."""
        wait_for("the look to end", lambda: "update" not in self.shell("systemctl list-jobs"), patience=INSTALL_SECONDS, pause=3)
        return self.wait_for_update("an update", lambda it: it["state"] in ("ready", "failed", "none-found"))

    def service_state(self, unit):
        return self.shell(f"systemctl show {unit} --value --property=ActiveState")

    def counters(self):
        return dict(line.split("=") for line in self.shell("fw_printenv").splitlines())

    def plug_stick_with(self, file, name):
        # The game would fill the guest's one slow core, and an update takes only what is left.
        self.shell("systemctl set-property --runtime naqbu CPUQuota=25%")
        stick = Fat32(self, STICK_SECTORS)
        stick.put(file, name)
        stick.plug()
        return stick

    def held(self, records=None):
        return {name: value for name, value in (records or self.records()).items() if name in (*HELD, "credits")}

    def earn(self):
        """Takes coins and starts a game, which also holds off a restart. Returns what must never be lost."""
        heroes = self.held()["parked_heroes"]
        insert_coins(self, 2)
        self.new_game()
        return wait_for("the hero to be stored", self.held, lambda held: held["parked_heroes"] > heroes)

    def require_held(self, expected):
        records = wait_for("the game to be ready", self.records, lambda records: records.get("ready"))
        held = self.held(records)
        require(held == expected, f"{expected} came back as {held}")
        require(not (records["notices"] or records["set_aside"] or records["free_play"]), f"it came back as {records}")

    def choose(self, *moves, page):
        """Moves to a row, presses A and waits for the page."""
        self.tap(*moves, pause_ms=STEP_MS)
        self.tap("a")
        self.wait_for_page(page)

    def open_page(self, name, code=()):
        self.tap("test")
        if code:
            self.wait_for_page("code")
            self.tap(*code)
        self.wait_for_page("home")
        self.choose(*["down"] * HOME_ROWS[name], page=name)

    def spell(self, text):
        """Types on the on-screen keyboard, and finishes."""
        column = row = 0
        for letter in text:
            ((to_row, to_column),) = ((at, keys.index(letter)) for at, keys in enumerate(KEYBOARD) if letter in keys)
            across = ["right"] * (to_column - column) + ["left"] * (column - to_column)
            self.tap(*across, *["down"] * (to_row - row), *["up"] * (row - to_row), "a", pause_ms=STEP_MS)
            column, row = to_column, to_row
        self.tap("start", pause_ms=PAUSE_MS)
