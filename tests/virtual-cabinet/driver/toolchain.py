"""Finds a Rust for each architecture, and builds with it."""

import os
import re
import shutil
from pathlib import Path

from . import debian
from .host import CACHE, OUTPUT, REPOSITORY, TARGET, Failure, cache_lock, require, run, say

ARM64 = "aarch64-unknown-linux-gnu"
ARMV7 = "armv7-unknown-linux-gnueabihf"
# Where rustup cannot reach its server it hangs instead of failing.
RUSTUP_SECONDS = 30
# Unoptimised code holds many copies of a game on its stack.
STACK_BYTES = 64 << 20


def has_library(target):
    folder = run("rustc", "--print", "target-libdir", "--target", target, capture=True)
    return any(Path(folder.strip()).glob("libstd-*.rlib"))


def added_by_rustup():
    try:
        run("rustup", "target", "add", ARM64, timeout=RUSTUP_SECONDS)
    except Failure as failure:
        say(f"rustup did not help: {failure}")
        return False
    return has_library(ARM64)


def cached(name, install):
    """A folder in the cache, which `install` fills the first time."""
    folder = CACHE / name
    with cache_lock(name):
        if not (folder / "complete").exists():
            shutil.rmtree(folder, ignore_errors=True)
            install(folder)
            (folder / "complete").touch()
    return folder


def conda_rust():
    """The folder of a Rust that builds for arm64, or None if the machine's own now can."""
    manifest = (REPOSITORY / "Cargo.toml").read_text()
    version = re.search(r'^rust-version = "(.+)"', manifest, re.MULTILINE)[1]
    name = f"rust-{version}"
    if not (CACHE / name / "complete").exists() and added_by_rustup():
        return None

    def install(prefix):
        require(
            shutil.which("micromamba"),
            f"no Rust standard library for arm64: run `rustup target add {ARM64}`, "
            "or install micromamba so that it can come from conda-forge",
        )
        say(f"installing Rust {version} for arm64 from conda-forge")
        wanted = (f"rust={version}", f"rust-std-{ARM64}={version}")
        run("micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", *wanted)

    return cached(name, install) / "bin"


def debian_rust():
    """The root of Debian's newest Rust, unpacked with its 32-bit ARM library."""

    def install(root):
        say("unpacking Debian's Rust for 32-bit ARM")
        try:
            debian.unpack(("rustc-web", "libstd-rust-web-dev:armhf"), "armhf", root)
        except Failure as failure:
            raise Failure(f"no Rust library for 32-bit ARM: run `rustup target add {ARMV7}`\n{failure}") from None

    return cached("rust-armhf", install) / "usr"


def cargo_setting(target, name):
    return f"CARGO_TARGET_{target.upper().replace('-', '_')}_{name}"


def crates(*packages):
    """The name and version of everything that these packages are built from."""
    listing = ("cargo", "tree", "--locked", "--prefix=none", "--edges=normal", "--no-default-features")
    tree = run(*listing, f"--target={ARM64}", *(f"--package={name}" for name in packages), capture=True, cwd=REPOSITORY)
    return {"@".join(found) for found in re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE)}


class Cross:
    """Cargo, set up to build for another architecture and to run the result under emulation."""

    def __init__(self, target, c_target, packages):
        require(shutil.which("cargo"), "cargo is not on the path: install Rust first")
        self.target, self.packages, self.folder, self.settings = target, packages, TARGET, []
        qemu = f"qemu-{c_target.partition('-')[0]}-static"
        self.emulator = (qemu, "-L", f"/usr/{c_target}", "-s", str(STACK_BYTES))
        self.environment = os.environ | {
            cargo_setting(target, "LINKER"): f"{c_target}-gcc",
            cargo_setting(target, "RUNNER"): " ".join(self.emulator),
            "INSTA_UPDATE": "no",
            "INSTA_WORKSPACE_ROOT": str(REPOSITORY),
        }

    def cargo(self, verb, *arguments, at_leisure=False, **options):
        # Always the same packages, so that cargo picks the same features and builds them once.
        what = ("--no-default-features", *(f"--package={name}" for name in self.packages))
        how = ("--locked", "--release", "--target", self.target, "--target-dir", self.folder)
        OUTPUT.mkdir(parents=True, exist_ok=True)
        profile = OUTPUT / f"{self.target}.toml"
        profile.write_text("\n".join(["[profile.release]", *self.settings]))
        command = (*(("nice",) if at_leisure else ()), "cargo", verb, *what, *how, "--config", profile, *arguments)
        return run(*command, cwd=REPOSITORY, env=self.environment, **options)

    def build(self, **options):
        """Builds the programs, and returns the folder that holds them."""
        say(f"building for {self.target}")
        self.cargo("build", "--quiet", **options)
        return self.folder / self.target / "release"


def arm64():
    """The game is optimised as it is shipped. The server's speed is not in question here."""
    game = ("naqbu-agent", "naqbu-cabinet", "naqbu-card", "naqbu-sim", "naqbu-tests")
    cross = Cross(ARM64, "aarch64-linux-gnu", (*game, "naqbu-kinglist"))
    cross.settings = [f'package."{crate}".opt-level=0' for crate in sorted(crates("naqbu-kinglist") - crates(*game))]
    if not has_library(ARM64) and (programs := conda_rust()):
        cross.environment["PATH"] = f"{programs}:{os.environ['PATH']}"
        # conda-forge's rustc would look for conda-forge's own C compiler.
        cross.environment[cargo_setting("x86_64-unknown-linux-gnu", "LINKER")] = "cc"
        # Two compilers that share a folder rebuild each other's build scripts.
        cross.folder = TARGET / "conda"
    return cross


def armv7():
    """Only the mirror and the tests, and unoptimised, which is the quickest to build."""
    cross = Cross(ARMV7, "arm-linux-gnueabihf", ("naqbu-sim", "naqbu-tests"))
    cross.settings = ["opt-level=0"]
    if not has_library(ARMV7):
        root = debian_rust()
        libraries = root / "lib/x86_64-linux-gnu"
        cross.environment |= {"RUSTC": str(root / "bin/rustc"), "LD_LIBRARY_PATH": f"{libraries}:{root / 'lib'}"}
        cross.folder = TARGET / "debian"
    return cross
