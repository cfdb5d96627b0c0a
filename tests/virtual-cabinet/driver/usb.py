"""Emulated USB sticks."""

import contextlib
import json

from .host import run, wait_for

SECTOR, FIRST_SECTOR, SECTORS = 512, 2048, 128 * 1024
MOUNT = "/media/naqbu/usb"


def blank_disk(file, sectors, table):
    """Makes a disk from an sfdisk script, and returns its partitions."""
    with open(file, "wb") as blank:
        blank.truncate(sectors * SECTOR)
    run("sfdisk", "--quiet", file, feed=table)
    return json.loads(run("sfdisk", "--json", file, capture=True))["partitiontable"]["partitions"]


@contextlib.contextmanager
def formatted(file, partition):
    """A blank file of a partition's size, which is copied into the disk when the block is left."""
    volume = file.with_suffix(".volume")
    with open(volume, "wb") as blank:
        blank.truncate(partition["size"] * SECTOR)
    yield volume
    with open(file, "r+b") as disk:
        disk.seek(partition["start"] * SECTOR)
        disk.write(volume.read_bytes())


class Stick:
    """As sold: one partition, which a subclass formats."""

    # For sfdisk.
    TABLE = None

    def __init__(self, cabinet, sectors=SECTORS):
        self.cabinet, self.name = cabinet, type(self).__name__
        self.file = cabinet.guest.work / f"{self.name}.img"
        for number, partition in enumerate(blank_disk(self.file, sectors, self.TABLE), 1):
            with formatted(self.file, partition) as volume:
                self.format(volume, number)

    def is_mounted_for_the_game(self):
        return MOUNT in self.cabinet.shell(f"cat /proc/{self.cabinet.service('MainPID')}/mounts").split()

    def plug(self):
        qemu = self.cabinet.guest.qemu
        qemu("blockdev-add", driver="file", filename=str(self.file), **{"node-name": self.name})
        qemu("device_add", driver="usb-storage", id=self.name, drive=self.name, removable=True)
        wait_for("the stick to be mounted", self.is_mounted_for_the_game)

    def pull(self):
        self.cabinet.guest.qemu("device_del", id=self.name)
        wait_for("the stick to be unmounted", lambda: not self.is_mounted_for_the_game())
        self.cabinet.guest.qemu("blockdev-del", **{"node-name": self.name})


class Fat32(Stick):
    TABLE = f"start={FIRST_SECTOR}, type=c"

    def format(self, volume, _number):
        run("mkfs.vfat", "-F32", volume, capture=True)

    def put(self, file, name):
        run("mcopy", "-i", f"{self.file}@@{FIRST_SECTOR * SECTOR}", file, f"::{name}")

    def files(self):
        """What this machine can read from it."""
        listing = run("mdir", "-i", f"{self.file}@@{FIRST_SECTOR * SECTOR}", "-b", "::", capture=True)
        return [line.removeprefix("::/") for line in listing.splitlines() if not line.endswith("/")]


class ExFat(Stick):
    TABLE = f"start={FIRST_SECTOR}, type=7"

    def format(self, volume, _number):
        run("mkfs.exfat", volume, capture=True)


class FromAMac(Stick):
    """An EFI partition comes before the data. One with GPT's hidden bit has been added after it."""

    BASIC_DATA = "EBD0A0A2-B9E5-4433-87C0-68B6B72699C7"
    TABLE = f'label: gpt\nsize=16M, type=uefi\nsize=16M, type={BASIC_DATA}\ntype={BASIC_DATA}, attrs="GUID:62"'
    LABELS = ("EFI", "DATA", "HIDDEN")

    def format(self, volume, number):
        run("mkfs.vfat", "-n", self.LABELS[number - 1], volume, capture=True)

    def offered(self):
        """The labels of the partitions that udev offers to the game. It would mount any one of them."""
        self.cabinet.shell("udevadm settle")
        ask = "udevadm info --query=symlink /dev/disk/by-label/{}"
        return [label for label in self.LABELS if "naqbu/stick" in self.cabinet.shell(ask.format(label))]
