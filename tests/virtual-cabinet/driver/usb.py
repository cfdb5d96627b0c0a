"""Emulated USB sticks."""

import struct

from .host import run, wait_for

SECTOR, FIRST_SECTOR, SECTORS = 512, 2048, 128 * 1024
MOUNT = "/media/naqbu/usb"


class Stick:
    """As sold: one partition, which a subclass formats."""

    PARTITION_TYPE = None

    def __init__(self, cabinet):
        self.cabinet, self.name = cabinet, type(self).__name__
        self.file = cabinet.guest.work / f"{self.name}.img"
        volume = self.file.with_suffix(".volume")
        with open(volume, "wb") as blank:
            blank.truncate((SECTORS - FIRST_SECTOR) * SECTOR)
        self.format(volume)
        partition = struct.pack("<4xB3xII", self.PARTITION_TYPE, FIRST_SECTOR, SECTORS - FIRST_SECTOR)
        table = bytes(446) + partition.ljust(64, b"\0") + b"\x55\xaa"
        self.file.write_bytes(table.ljust(FIRST_SECTOR * SECTOR, b"\0") + volume.read_bytes())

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
    PARTITION_TYPE = 0x0C

    def format(self, volume):
        run("mkfs.vfat", "-F32", volume, capture=True)

    def files(self):
        """What this machine can read from it."""
        listing = run("mdir", "-i", f"{self.file}@@{FIRST_SECTOR * SECTOR}", "-b", "::", capture=True)
        return [line.removeprefix("::/") for line in listing.splitlines() if not line.endswith("/")]


class ExFat(Stick):
    PARTITION_TYPE = 0x07

    def format(self, volume):
        run("mkfs.exfat", volume, capture=True)
