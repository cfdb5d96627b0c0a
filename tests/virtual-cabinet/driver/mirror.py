"""Runs `naqbu-sim`, on this machine or under emulation."""

import shutil

from .host import OUTPUT, PATIENCE_SECONDS, REPOSITORY, TARGET, run, say


def build():
    """Builds the programs for this machine, and returns the folder that holds them."""
    say("building for this machine")
    # Naming a test selects the features that `cargo test` does, so after that this builds nothing.
    wanted = ("--locked", "--workspace", "--bins", "--test=mirror")
    run("cargo", "build", "--quiet", *wanted, "--target-dir", TARGET, cwd=REPOSITORY)
    return TARGET / "debug"


def fresh_folder(name):
    folder = OUTPUT / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def play(mirror, folder, script, *options):
    """Plays a script with its state in this folder, and returns what it printed."""
    command = (*mirror, "script", "-", "--state-dir", ".", *options)
    return run(*command, feed=script, capture=True, cwd=folder, timeout=PATIENCE_SECONDS)
