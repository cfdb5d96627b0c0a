"""A display that comes late, goes and comes back, with one page and with two."""

from ..host import require, wait_for

DRIVER = "/sys/bus/pci/drivers/bochs-drm"
# As a kernel is built. With no option, the package's own applies.
MODULE_OPTIONS = {"one page": "drm_fbdev_overalloc=100", "two pages": ""}


def require_pages(cabinet, pages):
    """The game has this many, and `doctor` warns of tearing only if that is one."""
    using = cabinet.journal().rpartition("display: using")[2].partition("\n")[0]
    require(using.endswith(pages), f"the game should have {pages}, and is using{using}")
    warnings = [found["what"] for found in cabinet.findings("display") if found["verdict"] != "ok"]
    expected = ["the picture may tear, because the framebuffer has one page"] if pages == "one page" else []
    require(warnings == expected, f"with {pages}, doctor finds {warnings}")


def wait_for_loss(cabinet):
    wait_for("the game to miss its display", lambda: "no display" in cabinet.service("StatusText"))


def play_with(cabinet, pages):
    name = pages.replace(" ", "-")
    # The console is the last thing shown, so no picture that is left over can pass for the game's.
    cabinet.shell("systemctl stop naqbu")
    card = cabinet.shell(f"cd {DRIVER}; echo 0000:*")
    cabinet.shell(f"echo {card} > {DRIVER}/unbind; modprobe --remove bochs drm_kms_helper")
    try:
        cabinet.restart()
        process = cabinet.service("MainPID")
        wait_for_loss(cabinet)
        cabinet.tap("start", "a")
        start = cabinet.wait_for_screen("play")
    finally:
        cabinet.shell(f"modprobe drm_kms_helper {MODULE_OPTIONS[pages]}; modprobe bochs")
    cabinet.see_hero(f"late-{name}", start)
    require_pages(cabinet, pages)
    before, after = cabinet.walk("left")
    cabinet.see_hero(f"moved-{name}", after, not_at=before)

    cabinet.shell(f"echo {card} > {DRIVER}/unbind")
    try:
        wait_for_loss(cabinet)
        before, after = cabinet.walk("left")
    finally:
        cabinet.shell(f"echo {card} > {DRIVER}/bind")
    cabinet.see_hero(f"replaced-{name}", after, not_at=before)
    require(cabinet.service("MainPID") == process, "the game has been restarted")


def comes_and_goes(cabinet):
    """With one page and with two, a display that appears late shows the run, which also outlives it."""
    for pages in MODULE_OPTIONS:
        play_with(cabinet, pages)
