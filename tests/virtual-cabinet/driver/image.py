"""Builds the guest's kernel, initrd and Debian root, once, into the user's cache."""

import hashlib
import lzma
import os
import re
import shlex
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from . import debian
from .host import CACHE, HERE, cache_lock, run, say

PACKAGES = (
    "base-files,base-passwd,busybox-static,coreutils,dash,diffutils,dpkg,grep,init-system-helpers,kmod,"
    "libc-bin,libgcc-s1,linux-image-arm64,mount,perl-base,sed,systemd,systemd-sysv,tar,udev,usr-is-merged,util-linux,"
    "e2fsprogs,espeak-ng,fdisk,libasound2,libasound2-data"
)
BOOT_MODULES = ("virtio_pci", "virtio_blk", "virtio_console", "crc32c_generic", "ext4")
DEVICE_MODULES = ("bochs", "evdev", "uinput", "virtio_input")
# udev and the kernel load these when a stick is plugged in.
STICK_MODULES = ("xhci_pci", "usb_storage", "sd_mod", "vfat", "exfat", "nls_cp437", "nls_ascii", "nls_utf8")
SOUND_MODULES = ("snd_hda_intel", "snd_hda_codec_generic", "snd_usb_audio")
DISK_SIZE = "768M"
INIT = HERE / "guest/init"


@dataclass(frozen=True)
class Image:
    folder: Path

    @property
    def kernel(self):
        return self.folder / "vmlinuz"

    @property
    def initrd(self):
        return self.folder / "initrd.cpio"

    @property
    def disk(self):
        return self.folder / "root.ext4"


def record_as_installed(root, packages):
    """Gives dpkg a database, so that it checks a new package's dependencies against the truth."""
    database = root / "var/lib/dpkg"
    for folder in ("info", "updates"):
        (database / folder).mkdir(parents=True, exist_ok=True)
    (database / "info/format").write_text("1\n")
    records = [run("dpkg-deb", "--field", package, capture=True) for package in packages]
    (database / "status").write_text("\n".join(f"Status: install ok installed\n{record}" for record in records))
    for record in records:
        name = re.search(r"^Package: (.+)", record, re.MULTILINE)[1]
        qualifier = ":arm64" if "\nMulti-Arch: same" in record else ""
        (database / f"info/{name}{qualifier}.list").touch()


def extract_debian(root, source):
    suite, *mirror = source
    options = ("--quiet", "--mode=chrootless", "--variant=extract", "--arch=arm64")
    downloads = root.with_name("downloads")
    downloads.mkdir()
    keep = f'--extract-hook=cp "$1"/var/cache/apt/archives/*.deb {shlex.quote(str(downloads))}'
    # As on any Debian 12, where kmod finds /usr/lib/modprobe.d only by way of /lib.
    merge = '--setup-hook=for name in bin lib sbin; do mkdir -p "$1/usr/$name"; ln -s "usr/$name" "$1/$name"; done'
    run("mmdebstrap", *options, merge, keep, *debian.apt_options(), f"--include={PACKAGES}", suite, root, *mirror)
    record_as_installed(root, sorted(downloads.iterdir()))
    # No maintainer script has run, so this does the little of their work that a boot needs.
    for table in ("passwd", "group"):
        shutil.copy(root / f"usr/share/base-passwd/{table}.master", root / "etc" / table)
    (root / "etc/machine-id").touch()
    (root / "etc/hostname").write_text("cabinet\n")
    (root / "etc/modules-load.d/cabinet.conf").write_text("\n".join(DEVICE_MODULES) + "\n")
    for unneeded in ("usr/share/doc", "usr/share/locale", "usr/share/man"):
        shutil.rmtree(root / unneeded, ignore_errors=True)


def module_files(root, version, names):
    """The files of these modules and their dependencies, in the order to load them."""
    query = ("modprobe", "--dirname", root, "--set-version", version, "--config", os.devnull)
    lines = run(*query, "--show-depends", "--all", *names, capture=True).splitlines()
    files = (Path(line.split()[1]).resolve() for line in lines if line.startswith("insmod"))
    return list(dict.fromkeys(files))


def keep_only_needed_modules(root):
    """Thousands of drivers slow the build and the boot. Returns the files that the initrd loads."""
    (folder,) = (root / "lib/modules").iterdir()
    run("depmod", "--basedir", root, folder.name)
    needed = module_files(root, folder.name, BOOT_MODULES + DEVICE_MODULES + STICK_MODULES + SOUND_MODULES)
    for module in folder.rglob("*.ko*"):
        if module.resolve() not in needed:
            module.unlink()
    run("depmod", "--basedir", root, folder.name)
    return module_files(root, folder.name, BOOT_MODULES)


def archive(folder, destination):
    """Packs a folder as the kernel unpacks it."""
    names = "".join(f"{path.relative_to(folder)}\n" for path in sorted(folder.rglob("*")))
    pack = ("cpio", "--quiet", "--create", "--format=newc", "--owner=0:0", "-O", destination)
    run(*pack, feed=names, cwd=folder)


def make_initrd(root, modules, staging, destination):
    for folder in ("bin", "modules"):
        (staging / folder).mkdir(parents=True)
    shutil.copy(root / "bin/busybox", staging / "bin")
    shutil.copy(INIT, staging)
    for order, module in enumerate(modules):
        code = module.read_bytes()
        code = lzma.decompress(code) if module.suffix == ".xz" else code
        (staging / f"modules/{order:02}.ko").write_bytes(code)
    archive(staging, destination)


def build(work, source):
    image = Image(work / "image")
    image.folder.mkdir()
    root = work / "root"
    extract_debian(root, source)
    make_initrd(root, keep_only_needed_modules(root), work / "initrd", image.initrd)
    (kernel,) = (root / "boot").glob("vmlinuz-*")
    kernel.rename(image.kernel)
    # Under fakeroot the files belong to root, whoever builds the image.
    run("fakeroot", "mke2fs", "-q", "-t", "ext4", "-d", root, image.disk, DISK_SIZE)
    return image


def cached():
    """The image for this recipe, which is built if the recipe is new."""
    source = debian.release()
    recipe = Path(__file__).read_bytes() + INIT.read_bytes() + source[0].encode()
    image = Image(CACHE / f"image-{hashlib.sha256(recipe).hexdigest()[:16]}")
    with cache_lock("image"):
        if not image.folder.exists():
            say(f"building an arm64 image of Debian {source[0]}")
            for stale in CACHE.glob("image-*"):
                shutil.rmtree(stale)
            with tempfile.TemporaryDirectory(prefix="image-", dir=CACHE) as work:
                build(Path(work), source).folder.rename(image.folder)
    return image
