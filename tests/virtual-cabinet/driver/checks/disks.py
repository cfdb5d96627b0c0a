"""USB sticks, and a root that cannot be written."""

import json
import re
import time

from .. import manual
from ..cabinet import STEP_MS
from ..host import require, run, wait_for
from ..usb import MOUNT, ExFat, Fat32, FromAMac, blank_disk, formatted

SPARE = "/usr/lib/naqbu/is-spare-disk"
STATE = "/var/lib/naqbu"
DATA_ROW = 7
# A page of files has its rows once the store has read them.
READING_SECONDS = 2
# A Pi's card after its first boot, in small: a gap, the boot partition, and a root that fills the rest.
CARD_SECTORS = 256 * 1024
CARD_TABLE = "label-id: 0x1234abcd\nstart=8M, size=8M, type=c\nstart=16M, type=83"
CARD_ROOT = "/dev/disk/by-partuuid/1234abcd-02"


def open_data_page(cabinet):
    cabinet.tap("test")
    cabinet.wait_for_page("home")
    cabinet.tap(*["down"] * DATA_ROW, pause_ms=STEP_MS)
    cabinet.tap("a")
    cabinet.wait_for_page("data")


def back_up_and_pull(cabinet, stick):
    open_data_page(cabinet)
    cabinet.tap("a")
    cabinet.wait_for_page("done")
    cabinet.photograph("backed-up")
    stick.pull()


def require_restores(cabinet, heroes):
    """The one backup on the stick that is plugged in."""
    state = "naqbu-cabinet --state-dir /tmp/restored"
    report = cabinet.shell(f"{state} restore {MOUNT}/*.naqbu-backup >&2; {state} status --json; rm -r /tmp/restored")
    restored = json.loads(report)
    require(restored["parked_heroes"] == heroes > 0, f"{heroes} heroes were restored as {restored}")


def backup(cabinet):
    """The service menu backs up to FAT32 and exFAT sticks that are pulled at once, and the backups restore."""
    fat, exfat = Fat32(cabinet), ExFat(cabinet)
    cabinet.restart(doomed_guest=True)
    heroes = cabinet.records()["parked_heroes"]
    fat.plug()
    back_up_and_pull(cabinet, fat)
    require(len(fat.files()) == 1, f"the stick holds {fat.files()}")
    fat.plug()
    require_restores(cabinet, heroes)
    cabinet.shell(f"if {SPARE} /dev/vda; then false; fi")
    fat.pull()

    # This one is mounted before the sandbox is made.
    exfat.plug()
    cabinet.restart()
    back_up_and_pull(cabinet, exfat)
    exfat.plug()
    require_restores(cabinet, heroes)
    exfat.pull()

    mac = FromAMac(cabinet)
    mac.plug()
    offered = mac.offered()
    mac.pull()
    require(offered == ["DATA"], f"of a Mac's stick, the game is offered {offered}")


def make_data_partition(cabinet):
    """Follows the manual, on a card whose root has grown to fill it."""
    qemu, card = cabinet.guest.qemu, cabinet.guest.work / "card.img"
    with formatted(card, blank_disk(card, CARD_SECTORS, CARD_TABLE)[1]) as root:
        run("mke2fs", "-q", "-t", "ext4", root, capture=True)
    qemu("blockdev-add", driver="file", filename=str(card), **{"node-name": "data"})
    qemu("device_add", driver="usb-storage", id="data", drive="data")
    device = cabinet.shell(f"udevadm wait {CARD_ROOT}; lsblk --noheadings --paths --output PKNAME {CARD_ROOT}")
    steps = manual.commands("resize2fs").replace("/dev/sdX", device).replace("size=8G", "size=48M")
    cabinet.shell(steps)
    # The root is whole, under the name that the kernel's command line knows it by.
    cabinet.shell(f"udevadm wait {CARD_ROOT}; e2fsck -fn {CARD_ROOT}")


def restore(cabinet):
    """A backup restored from the service menu brings its settings, and the game starts again on them."""
    folder = {"data.usb_folder": f"{STATE}/exports"}
    cabinet.restart(folder | {"cabinet.name": "Harbour Bar"})
    open_data_page(cabinet)
    cabinet.tap("a")
    cabinet.wait_for_page("done")
    cabinet.restart(folder)
    require(cabinet.records()["cabinet_name"] is None, "the name outlasted its line in the config")
    process = cabinet.service("MainPID")
    open_data_page(cabinet)
    for page in ("files", "import", "done"):
        cabinet.tap(*([] if page == "import" else ["down"]), "a", pause_ms=STEP_MS)
        cabinet.wait_for_page(page)
        time.sleep(READING_SECONDS)
    cabinet.tap("test")
    wait_for("the game to start again", lambda: "starting again" in cabinet.journal())
    cabinet.see("title")
    require(cabinet.service("MainPID") == process, "it was systemd that started it again")
    printed = cabinet.shell("naqbu-cabinet check-config")
    require(re.search(r'name = "Harbour Bar" +# restored backup', printed), printed)


def read_only_root(cabinet):
    """With the root read-only and the state on the manual's data partition, a hero is saved and continues."""
    cabinet.restart(encoder=None)
    make_data_partition(cabinet)
    cabinet.shell(
        "systemctl stop naqbu; udevadm wait /dev/disk/by-label/naqbu;"
        f"mount LABEL=naqbu {STATE}; mount -t tmpfs tmpfs /tmp; mount -t tmpfs tmpfs /var/tmp;"
        "systemd-tmpfiles --create naqbu.conf; journalctl --relinquish-var; mount -o remount,ro /"
    )
    try:
        cabinet.shell("if touch /etc/naqbu/written 2>/dev/null; then false; fi; systemctl start naqbu")
        cabinet.take_up()
        cabinet.require_health()
        cabinet.new_game(is_first=True)
        _, hero = cabinet.walk("left")
        cabinet.unplug()
        cabinet.shell("systemctl restart naqbu")
        cabinet.take_up()
        continued = cabinet.continue_game()
        require(continued == hero, f"{hero} came back as {continued}")
    finally:
        cabinet.shell(f"systemctl stop naqbu; mount -o remount,rw /; umount {STATE} /tmp /var/tmp")
        cabinet.guest.qemu("device_del", id="data")
