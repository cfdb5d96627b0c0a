"""The card in QEMU's Pi 3."""

from ..host import require, run
from .image import CARD_BYTES, COUNTER_PLACES
from .machines import Pi, cabinet_with


def require_an_appliance(cabinet):
    cabinet.require_no_failed_unit()
    require(not cabinet.listening(), f"it listens on {cabinet.listening()}")
    require(not cabinet.shell("cat /dev/vcs1"), "there is text on the console")
    mounts = {place: options for _, place, _, options, *_ in map(str.split, cabinet.shell("cat /proc/mounts").splitlines())}
    require(mounts["/"].startswith("ro") and "/boot/firmware" not in mounts, f"it has mounted {mounts}")
    start, size = cabinet.guest.card.partition(4)
    room = int(cabinet.shell("df --block-size=1 --output=size /var").split()[-1])
    require(start + size == CARD_BYTES and room > 0.9 * size, f"the data partition has {size} bytes, and room for {room}")


def check(image, screens):
    """On a Pi 3 it boots through U-Boot to the title, runs attract mode and is played."""
    with cabinet_with(Pi, image, screens, "pi") as cabinet:
        cabinet.guest.add_agent()
        cabinet.guest.card.write("naqbu.txt", cabinet.guest.card.read("naqbu.txt").replace("#idle_seconds = 60", "idle_seconds = 3600"))
        cabinet.boot()
        for screen in ("title", "kinglist", "demo"):
            cabinet.see(screen)
        cabinet.wait_for_status("the demo to take turns", lambda status: status.get("turn", 0) > 10)
        cabinet.wake()
        cabinet.new_game(is_first=True)
        before, after = cabinet.walk("left")
        cabinet.see_hero("moved", after, not_at=before)
        require_an_appliance(cabinet)
        require(cabinet.card_status()["settings_mistake"] is None, f"it says {cabinet.card_status()}")


def check_trial(image, screens):
    """The Pi's own U-Boot counts a trial's tries, and starts the watchdog for each."""
    with cabinet_with(Pi, image, screens, "pi-trial") as cabinet:
        guest = cabinet.guest
        counters = guest.work / "counters"
        run("mkenvimage", "-r", "-p", "0", "-s", "512", "-o", counters, "-", feed="BOOT_ORDER=A\nBOOT_A_LEFT=3\nBOOT_B_LEFT=0\n")
        for place in COUNTER_PLACES:
            guest.card.overwrite(place, counters.read_bytes())
        (config := guest.work / "fw_env.config").write_text("".join(f"{guest.card.file} {at:#x} 0x200\n" for at in COUNTER_PLACES))
        for left in (2, 1, 0):
            guest.switch_on()
            # QEMU's watchdog bites at once.
            guest.wait_until_off()
            found = run("fw_printenv", "--config", config, "BOOT_A_LEFT", capture=True)
            require(found == f"BOOT_A_LEFT={left}\n", f"with {left} tries left, the card says {found}")
        require("Starting kernel" not in guest.console.read_text(errors="replace"), "the kernel ran with no watchdog")
