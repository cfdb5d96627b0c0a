"""The card image as `systemd/image` ships it, and updates made from it."""

import contextlib
import json
import os
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from ..host import OUTPUT, REPOSITORY, run, say
from ..usb import SECTOR

SCRIPTS = REPOSITORY / "systemd/card"
FOLDER = OUTPUT / "card"
# The builder's own key must never sign what these checks break on purpose.
KEYS = FOLDER / "keys"
VERSION_FILE = "/usr/lib/naqbu-card/version"
# QEMU's cards are a power of two.
CARD_BYTES = 2 << 30
COUNTER_PLACES, NEW_CARD_PLACE = (4 << 20, 8 << 20), 12 << 20
# Where ext4 starts its description of itself.
SUPERBLOCK = 1024
QUIETLY = {"capture": True, "stderr": subprocess.STDOUT}


def prepare():
    """Does the part of the build that needs no program of ours."""
    run(SCRIPTS / "debian/build", capture=True)


@dataclass(frozen=True)
class Disk:
    """A card, as a computer with a card reader meets it."""

    file: Path

    def partition(self, number):
        """Its start and its size, in bytes."""
        table = json.loads(run("sfdisk", "--json", self.file, capture=True))["partitiontable"]
        found = table["partitions"][number - 1]
        return found["start"] * SECTOR, found["size"] * SECTOR

    def bytes_at(self, start, length=SECTOR):
        with open(self.file, "rb") as card:
            card.seek(start)
            return card.read(length)

    def bytes_of(self, number, most=CARD_BYTES):
        start, size = self.partition(number)
        return self.bytes_at(start, min(size, most))

    def overwrite(self, start, contents):
        with open(self.file, "r+b") as card:
            card.seek(start)
            card.write(contents)

    def mtools(self, program, *arguments, **options):
        return run(program, "-i", f"{self.file}@@{self.partition(1)[0]}", *arguments, **options)

    def read(self, name):
        """A text on the boot partition."""
        return self.mtools("mtype", f"::{name}", capture=True)

    def write(self, name, text):
        self.mtools("mcopy", "-o", "-", f"::{name}", feed=text)

    def copy_slot(self, destination):
        """The first slot's file system, which is smaller than its partition."""
        start, _ = self.partition(2)
        blocks = int.from_bytes(self.bytes_at(start + SUPERBLOCK + 4, 4), "little")
        destination.write_bytes(self.bytes_at(start, blocks * 4096))


class Image:
    def __init__(self, programs, squeeze):
        """Unless `squeeze`, the same bytes are compressed less, which saves a minute."""
        say("building the card image")
        environment = os.environ | {"XZ_OPT": "" if squeeze else "-0"}
        options = ("--programs", programs, "--keys", KEYS, "--out", FOLDER)
        printed = run(REPOSITORY / "systemd/image", *options, capture=True, env=environment)
        self.packed, self.bundle = map(Path, printed.splitlines())
        self.programs, self.disk = programs, Disk(FOLDER / "naqbu.img")
        run("xz", "--decompress", "--keep", "--force", self.packed)

    def flash(self, file):
        run("cp", "--sparse=always", self.disk.file, file)
        os.truncate(file, CARD_BYTES)
        return Disk(file)

    @contextlib.contextmanager
    def slot(self):
        """A throwaway copy of the system."""
        with tempfile.TemporaryDirectory() as folder:
            self.disk.copy_slot(file := Path(folder) / "slot")
            yield file

    def read(self, place):
        """A file of the system's."""
        with self.slot() as slot:
            run("debugfs", "-R", f"dump {place} {slot}.file", slot, **QUIETLY)
            return Path(f"{slot}.file").read_bytes()

    def update(self, version, files=None, keys=KEYS):
        """Signs the same system under another version, with these files (by their places) put in."""
        bundle = FOLDER / f"naqbu-{version}.raucb"
        with self.slot() as slot:
            for place, contents in ({VERSION_FILE: f"{version}\n".encode()} | (files or {})).items():
                (file := slot.with_name("file")).write_bytes(contents)
                file.chmod(0o755)
                run("debugfs", "-w", "-f", "-", slot, feed=f"rm {place}\nwrite {file} {place}\n", **QUIETLY)
            run(SCRIPTS / "keys", keys, **QUIETLY)
            run(SCRIPTS / "bundle", keys, slot, version, bundle)
        return bundle

    def unpack(self, destination):
        with self.slot() as slot:
            shutil.rmtree(destination, ignore_errors=True)
            destination.mkdir()
            run("debugfs", "-R", f"rdump / {destination}", slot, **QUIETLY)
