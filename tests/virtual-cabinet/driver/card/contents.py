"""What the image holds, read without booting it."""

import hashlib
import re
import tempfile
from pathlib import Path

from ..host import require, run
from .image import KEYS, QUIETLY

# Programs hold the heading alone, to recognise such a file.
PRIVATE_KEY = re.compile(rb"PRIVATE KEY-----\s+[A-Za-z0-9+/]{40}")
# GnuTLS tests itself with keys that are published in its source.
SELF_TESTS = "libgnutls.so"
NEVER_USED = {3: "the second slot", 4: "the data partition"}


def require_no_secret(root, boot_partition):
    own_key = (KEYS / "builder.key").read_bytes().splitlines()[1]
    files = {str(file): file.read_bytes() for file in root.rglob("*") if file.is_file() and not file.is_symlink()}
    for name, contents in (files | {"the boot partition": boot_partition}).items():
        require(own_key not in contents, f"{name} holds the signing key")
        require(SELF_TESTS in name or not PRIVATE_KEY.search(contents), f"{name} holds a private key")
    for table in ("passwd", "shadow"):
        for user, password, *_ in (line.split(":") for line in (root / "etc" / table).read_text().splitlines()):
            require(password in ("*", "!*", "x"), f"{user} has a password, or needs none")
    require(not (root / "etc/machine-id").read_text(), "it has a machine id")
    left = [*root.glob("var/*"), *root.glob("root/*"), *root.glob("etc/ssh/*key*"), *root.glob("**/naqbu-agent*")]
    require(not left, f"it holds {left}")


def require_licences(root, disk):
    listing = (root / "usr/share/doc/packages.txt").read_text()
    require(disk.read("packages.txt") == listing, "the boot partition's list of packages differs")
    names = [line.split()[0] for line in listing.splitlines()[3:]]
    require({"naqbu-cabinet", "raspi-firmware", "u-boot-rpi", "rauc"} < set(names), f"it lists only {names}")
    notices = disk.mtools("mtype", "::licences.txt", capture=True, errors="replace")
    for name in names:
        require((root / "usr/share/doc" / name / "copyright").is_file(), f"{name} has no licence")
        require(f"doc/{name}/copyright" in notices, f"licences.txt lacks {name}")
    return len(names)


def check(image, _screens):
    """The image has no identity, password or private key, has every licence, and equals its signed update."""
    with tempfile.TemporaryDirectory() as folder:
        image.unpack(root := Path(folder) / "root")
        require_no_secret(root, image.disk.bytes_of(1))
        packages = require_licences(root, image.disk)
        trusted = ("--keyring", root / "etc/rauc/builder.pem")
        manifest = run("rauc", "info", *trusted, image.bundle, **QUIETLY)
    with image.slot() as slot:
        require(hashlib.sha256(slot.read_bytes()).hexdigest() in manifest, f"the update is not the slot:\n{manifest}")
    for number, name in NEVER_USED.items():
        require(not image.disk.bytes_of(number, most=16 << 20).strip(b"\0"), f"{name} is not blank")
    return f"{packages} packages."
