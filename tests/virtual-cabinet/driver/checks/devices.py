"""The controls and the console, through the kernel's drivers."""

from ..cabinet import DRAGONRISE, STEP_MS, Encoder
from ..host import require, wait_for
from ..screens import HEIGHT, WIDTH

# What the kernel's console shows for an ANSI red background.
CONSOLE_RED = (170, 0, 0)
# No profile has its id, its vertical axis is ABS_RX, its stick is mirrored and its buttons are shuffled.
UNKNOWN = Encoder(
    "Nameless panel",
    0x1234,
    0x5678,
    {"up": (3, 0), "down": (3, 255), "left": (0, 255), "right": (0, 0)},
    {"a": 295, "b": 293, "c": 291, "d": 289, "start": 288},
)


HOLD_MS = 2500
PUSH_MS = 300


def red_share(picture):
    counts = picture.getcolors(WIDTH * HEIGHT)
    return sum(count for count, colour in counts if colour == CONSOLE_RED) / (WIDTH * HEIGHT)


def attract(cabinet):
    """The boards show and the demo plays; Alt+Left wakes the title and does not switch consoles."""
    cabinet.see("kinglist")
    cabinet.see("demo")
    cabinet.wait_for_status("the demo to take turns", lambda status: status.get("turn", 0) > 10)
    cabinet.type("alt", "left")
    cabinet.see("title")
    active = cabinet.shell("cat /sys/class/tty/tty0/active")
    require(active == "tty1", f"Alt+Left switched to {active}")


def controls(cabinet):
    """A hot-plugged encoder moves the hero, again after replugging, and so does the keyboard."""
    cabinet.restart()
    cabinet.new_game()
    before, after = cabinet.walk("left")
    cabinet.see_hero("moved", after, not_at=before)
    cabinet.unplug()
    cabinet.plug()
    cabinet.walk("left")
    cabinet.walk("right", cabinet.type)


def grabbed(cabinet):
    """An encoder that another program has is named by `doctor` and `status`, and works once it is free."""
    complaint = f'another program has taken "{DRAGONRISE.name.strip()}"'

    def require_doctor_to_fail():
        failures = [found["what"] for found in cabinet.findings("controls") if found["verdict"] == "fail"]
        require(len(failures) == 1 and failures[0].startswith(complaint), f"doctor finds {failures}")

    cabinet.restart()
    cabinet.shell("systemctl stop naqbu")
    cabinet.guest.order("grab")
    require_doctor_to_fail()
    cabinet.shell("systemctl start naqbu")
    wait_for("status to name it", lambda: cabinet.records()["problems"], lambda found: complaint in "".join(found))
    require_doctor_to_fail()
    cabinet.guest.order("ungrab")
    wait_for("the problem to go", lambda: cabinet.records()["problems"], lambda found: not found)
    cabinet.tap("test")
    cabinet.wait_for_page("home")


def console(cabinet):
    """The console is kept out, even when its login prompt is started, and then given back."""
    cabinet.restart()
    process = cabinet.service("MainPID")
    # Raspberry Pi OS ends its first boot with this.
    cabinet.shell("systemctl --quiet enable --now getty@tty1")
    require(cabinet.service("MainPID") == process, "the login prompt stopped the game")
    require(not cabinet.has_login_prompt(), "the login prompt started beside the game")
    cabinet.shell(r"printf '\033[41m\033[2J' > /dev/tty1")
    cabinet.see("title")
    require(red_share(cabinet.guest.screendump()) < 0.01, "the console drew over the game")
    cabinet.shell("systemctl stop naqbu")
    require(cabinet.service("Result") == "success", "the game did not stop cleanly")
    cabinet.wait_for_picture("console", red_share, lambda share: share > 0.9)
    require(cabinet.guest.order("is_grabbed") == "false", "the encoder is still grabbed")
    cabinet.shell("systemctl start getty@tty1")
    require(cabinet.has_login_prompt(), "the login prompt will not start with the game stopped")
    cabinet.shell("systemctl start naqbu")
    require(not cabinet.has_login_prompt(), "the game did not stop the login prompt")


def wizard(cabinet):
    """An unknown encoder is taught through the wizard, and still works after a reboot."""
    cabinet.restart(encoder=UNKNOWN)
    cabinet.wait_for_page("wizard-hold")
    cabinet.photograph("wizard")
    cabinet.tap("a", hold_ms=HOLD_MS)
    for step in ("up", "down", "left", "right", "a", "b", "c", "d", "start", "e", "f", "coin", "test"):
        cabinet.wait_for_page(f"wizard-{step}")
        is_wired = step in UNKNOWN.stick | UNKNOWN.buttons
        cabinet.tap(step if is_wired else "start", hold_ms=PUSH_MS, pause_ms=2 * STEP_MS)
    cabinet.wait_for_page("wizard-done")
    cabinet.tap("a")
    cabinet.wait_for_screen("title")

    cabinet.guest.reboot()
    cabinet.take_up(UNKNOWN)
    cabinet.new_game()
    cabinet.walk("left")
    cabinet.walk("right")
