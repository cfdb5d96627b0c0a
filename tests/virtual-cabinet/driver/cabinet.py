"""The guest as a player and an operator meet it: a screen, an encoder, a service and a shell."""

import json
import shlex
import time
from dataclasses import dataclass

from .host import OUTPUT, Failure, require, wait_for

EV_KEY, EV_ABS = 1, 3
CENTRE = 127
# Longer than any new screen ignores the controls for. The guest's clock measures it.
PAUSE_MS = 1200
# Long enough between two pushes on one screen.
STEP_MS = 300
# While a floor is still arriving, a press only skips that.
ARRIVAL_SECONDS = 3
EASTWARD = {"left": -1, "right": 1}
# A townsperson in the way costs a turn and a push.
PUSHES = 10
CONFIG = "/etc/naqbu/naqbu.toml"
# On a busy host the hero would be parked while a check waits.
SETTINGS = {"coins.free_play": True, "timings.idle_seconds": 600}
COIN_MODE = {"coins.free_play": False}
ALIKE = 0.85


@dataclass(frozen=True)
class Encoder:
    name: str
    vendor: int
    product: int
    # The axis, and its value when pushed that way.
    stick: dict
    buttons: dict


DRAGONRISE = Encoder(
    "DragonRise Inc.   Generic   USB  Joystick  ",
    0x0079,
    0x0006,
    {"up": (1, 0), "down": (1, 255), "left": (0, 0), "right": (0, 255)},
    {"a": 288, "b": 289, "coin": 296, "start": 297, "test": 299},
)


def as_toml(settings):
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in settings.items())


def position(status):
    return status.get("x"), status.get("y")


class Cabinet:
    def __init__(self, guest, screens, album=OUTPUT):
        self.guest, self.screens, self.shell, self.album = guest, screens, guest.shell, album
        self.encoder = None

    def service(self, name):
        return self.shell(f"systemctl show naqbu --value --property={name}")

    def report(self):
        """What is on the screen, by the game's own report; empty while it is not running."""
        return json.loads(self.guest.order("report") or "{}").get("fields", {})

    def status(self):
        """The same, without what changes with time, the camera, the display or the process."""
        passing = ("hero_box", "frames_shown", "display", "ready", "pid")
        return {name: value for name, value in self.report().items() if "seconds" not in name and name not in passing}

    def records(self):
        return json.loads(self.shell("naqbu-cabinet status --json"))

    def journal(self):
        return self.shell("journalctl --unit=naqbu --output=cat")

    def has_login_prompt(self):
        return self.shell("systemctl show getty@tty1 --value --property=ActiveState") == "active"

    def findings(self, check=None):
        """What `doctor` finds, in one check or in all."""
        findings = json.loads(self.shell("naqbu-cabinet doctor --json || true"))["findings"]
        return [found for found in findings if check in (None, found["check"])]

    def require_health(self, excused=("clock", "polkit")):
        """Nothing sets a guest's clock, and the plain one lacks what the package only recommends."""
        bad = [found for found in self.findings() if found["verdict"] != "ok" and found["check"] not in excused]
        require(not bad, f"doctor finds {bad}")
        self.shell("naqbu-cabinet doctor")

    def wait_for_status(self, what, accept):
        return wait_for(what, self.status, accept)

    def wait_for_screen(self, name):
        return self.wait_for_status(f"the {name} screen", lambda status: status.get("screen") == name)

    def wait_for_picture(self, name, measure, accept):
        """Waits for a screendump whose measure is acceptable. The last is kept either way."""
        return wait_for(f"the picture {name}.png", lambda: measure(self.photograph(name)), accept)

    def photograph(self, name):
        picture = self.guest.screendump()
        picture.save(self.album / f"{name}.png", compress_level=1)
        return picture

    def see(self, screen):
        self.wait_for_screen(screen)
        self.wait_for_picture(screen, lambda picture: self.screens.likeness(picture, screen), lambda l: l >= ALIKE)

    def see_hero(self, name, at, not_at=None):
        def measure(picture):
            if not (box := self.report().get("hero_box")):
                return 0, 0
            left_behind = self.screens.hero_likeness(picture, box, not_at["x"] - at["x"]) if not_at else 0
            # The last row shows that the whole frame has been drawn.
            shown = min(self.screens.hero_likeness(picture, box), self.screens.likeness(picture, "play"))
            return shown, left_behind

        self.wait_for_picture(name, measure, lambda found: found[0] >= ALIKE > found[1])

    def configure(self, file, settings):
        self.shell(f"printf %s {shlex.quote(as_toml(settings))} > {file}; sync")

    def restart(self, settings=None, doomed_guest=False, encoder=DRAGONRISE):
        """Brings it to the title with these settings, whatever the last check left."""
        self.shell("systemctl stop naqbu")
        self.unplug()
        self.configure(CONFIG, SETTINGS | (settings or {}))
        if doomed_guest:
            self.guest.order("park_doomed_guest")
            self.shell("chown -R naqbu:naqbu /var/lib/naqbu; sync")
        self.shell("systemctl start naqbu")
        self.take_up(encoder)

    def take_up(self, encoder=DRAGONRISE):
        """For a game that has just started."""
        self.wait_for_status("the game to start", bool)
        if encoder:
            self.plug(encoder)

    def plug(self, encoder=DRAGONRISE):
        """Plugs an encoder in, and waits until the game has it."""

        def uses():
            return self.journal().count(f'controls: using "{encoder.name.strip()}"')

        before = uses()
        self.guest.order({"plug": {"name": encoder.name, "vendor": encoder.vendor, "product": encoder.product}})
        self.encoder = encoder
        wait_for("the game to take the encoder", uses, lambda count: count > before)
        require(self.guest.order("is_grabbed") == "true", "the encoder is not grabbed")

    def unplug(self):
        self.guest.order("unplug")

    def tap(self, *switches, hold_ms=0, pause_ms=PAUSE_MS):
        """Flicks each in turn. A pause while closed could stretch, on a busy host, into a repeat."""
        for switch in switches:
            if switch in self.encoder.stick:
                (code, closed), kind, rest = self.encoder.stick[switch], EV_ABS, CENTRE
            else:
                code, closed, kind, rest = self.encoder.buttons[switch], 1, EV_KEY, 0
            events = ((closed, hold_ms), (rest, pause_ms))
            steps = [{"kind": kind, "code": code, "value": value, "pause_ms": pause} for value, pause in events]
            self.guest.order({"play": steps})

    def type(self, *keys):
        """Presses these keys together on the virtio keyboard."""
        codes = [{"type": "qcode", "data": key} for key in keys]
        self.guest.qemu("send-key", keys=codes, **{"hold-time": 20})
        time.sleep(PAUSE_MS / 1000)

    def wait_for_page(self, name):
        return self.wait_for_status(f"the service page {name}", lambda status: status.get("page") == name)

    def new_game(self, is_first=False):
        """A new cabinet offers its guide at the first press, and the second skips that."""
        self.tap("start")
        if is_first:
            self.wait_for_page("guide-welcome")
            self.tap("start")
        self.tap("a")
        status = self.wait_for_screen("play")
        self.see_hero("new-game", status)
        return status

    def continue_game(self):
        """Takes up the hero who was last played, and closes the recap."""
        self.tap("start", "down", "a")
        if self.wait_for_status("Continue", lambda status: status["screen"] != "title")["screen"] == "continue":
            self.tap("a")
        self.wait_for_screen("play")
        time.sleep(ARRIVAL_SECONDS)
        self.tap("a")
        return self.status()

    def walk(self, way, push=None):
        """Takes one step along the town's main street. Returns the status before and after."""
        for _ in range(PUSHES):
            before = self.status()
            (push or self.tap)(way)
            after = self.wait_for_status(f"a step {way}", lambda status: status != before)
            if position(after) != position(before):
                wanted = (before["x"] + EASTWARD[way], before["y"])
                require(position(after) == wanted, f"one push {way} led from {before} to {after}")
                return before, after
        raise Failure(f"the hero would not move {way}")

    def die(self):
        """Has the doomed guest attack the giant."""
        self.continue_game()

        def strike():
            if (status := self.status())["screen"] == "play" and status["hp"] > 0:
                self.tap("right", pause_ms=STEP_MS)
            return status["screen"]

        wait_for("the tombstone", strike, lambda screen: screen == "tombstone")
