"""Places, programs and waiting, on the machine that runs the virtual cabinet."""

import contextlib
import fcntl
import os
import shlex
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parents[1]
REPOSITORY = HERE.parents[1]
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", REPOSITORY / "target")).resolve()
OUTPUT = TARGET / "virtual-cabinet"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "naqbu"

# Limits only end a run that has already failed, so they allow for a very busy machine.
PATIENCE_SECONDS = 240
POLL_SECONDS = 0.25
GRACE_SECONDS = 10

STARTED = time.monotonic()
FULL = os.environ.get("NAQBU_FULL") == "1"
RUNNING = set()


class Failure(Exception):
    """Something that the person at the terminal must be told, without a traceback."""


def say(message):
    print(f"[{time.monotonic() - STARTED:4.0f} s] {message}", file=sys.stderr, flush=True)


def require(holds, complaint):
    if not holds:
        raise Failure(complaint)


@contextlib.contextmanager
def started(command, **options):
    """A running program, which is ended with all its children when the block is left."""
    command = [str(word) for word in command]
    options.setdefault("stdin", subprocess.DEVNULL)
    try:
        process = subprocess.Popen(command, start_new_session=True, **options)
    except OSError as error:
        raise Failure(f"cannot start {command[0]}: {error.strerror}") from error
    RUNNING.add(process)
    try:
        yield process
    finally:
        end(process)


def end(process):
    for stop in (signal.SIGTERM, signal.SIGKILL):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, stop)
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(GRACE_SECONDS)
    RUNNING.discard(process)


@contextlib.contextmanager
def background():
    """Somewhere to run jobs meanwhile, one at a time. Leaving the block ends them."""
    jobs = ThreadPoolExecutor(1)
    try:
        yield jobs
    finally:
        jobs.shutdown(wait=False, cancel_futures=True)
        for process in list(RUNNING):
            end(process)


def run(*command, feed=None, capture=False, timeout=None, **options):
    """Runs a program to its end. Unless captured, its output joins the log on stderr."""
    options["stdout"] = subprocess.PIPE if capture else sys.stderr
    if feed is not None:
        options["stdin"] = subprocess.PIPE
    shown = shlex.join(str(word) for word in command)
    with started(command, text=True, **options) as process:
        try:
            output, _ = process.communicate(feed, timeout)
        except subprocess.TimeoutExpired:
            raise Failure(f"no result after {timeout} s from: {shown}") from None
        require(process.returncode == 0, f"exit status {process.returncode} from: {shown}\n{output or ''}")
    return output


def wait_for(what, look, accept=bool, patience=PATIENCE_SECONDS, pause=POLL_SECONDS):
    """Calls `look` until `accept` likes what it returns, and returns that."""
    deadline = time.monotonic() + patience
    while not accept(seen := look()):
        require(time.monotonic() < deadline, f"gave up waiting for {what}; last saw {seen!r}")
        time.sleep(pause)
    return seen


@contextlib.contextmanager
def cache_lock(name):
    """Keeps two runs from building the same cached thing at once."""
    CACHE.mkdir(parents=True, exist_ok=True)
    with open(CACHE / f"{name}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
