"""A running QEMU, reached through its monitor and through the agent inside it."""

import contextlib
import json
import socket
import tempfile
from pathlib import Path

from PIL import Image

from . import payload
from .host import OUTPUT, PATIENCE_SECONDS, Failure, require, run, say, started, wait_for

SYSTEMD = "/lib/systemd/systemd"
VIRT = ("-accel", "tcg", "-M", "virt", "-cpu", "cortex-a53", "-m", "512")
VIRTIO_AGENT = ("-device", "virtio-serial-pci", "-device", "virtserialport,chardev=agent")


class Stopped(Failure):
    """QEMU has ended."""


class Lines:
    """Lines of JSON over one end of a socket pair. QEMU inherits the other."""

    def __init__(self, name, console):
        self.name, self.console = name, console
        self.ours, self.theirs = socket.socketpair()
        self.reader = self.ours.makefile(errors="replace")

    def chardev(self):
        return ("-chardev", f"socket,id={self.name},fd={self.theirs.fileno()}")

    def receive(self, patience=PATIENCE_SECONDS):
        return json.loads(self.read_line(patience))

    def wait_for_greeting(self, patience=PATIENCE_SECONDS):
        """A boot loader may have written to the same port first."""
        while '"ready"' not in self.read_line(patience):
            pass

    def read_line(self, patience):
        self.ours.settimeout(patience)
        try:
            line = self.reader.readline()
        except ConnectionError:
            line = ""
        except OSError as error:
            raise Failure(f"no answer from the {self.name} ({error}); see {self.console}") from None
        if not line:
            raise Stopped(f"QEMU has stopped; see {self.console}")
        return line

    def send(self, message):
        try:
            self.ours.sendall(f"{json.dumps(message)}\n".encode())
        except OSError:
            raise Stopped(f"QEMU has stopped; see {self.console}") from None


class Guest:
    """A machine with no network, whose disk lasts from one boot to the next."""

    def __init__(self, work, console):
        self.work, self.console = work, console
        self.power = contextlib.ExitStack()

    def start(self, *options):
        """Starts QEMU, whose options may use the character device `agent`."""
        self.monitor, self.agent = lines = Lines("monitor", self.console), Lines("agent", self.console)
        command = (
            *("qemu-system-aarch64", "-nodefaults", "-no-reboot", "-nic", "none", "-display", "none"),
            *self.monitor.chardev(),
            *("-mon", "chardev=monitor,mode=control"),
            *self.agent.chardev(),
            *options,
        )
        say("booting")
        self.process = self.power.enter_context(started(command, pass_fds=[line.theirs.fileno() for line in lines]))
        for line in lines:
            line.theirs.close()
        self.monitor.receive()
        self.qemu("qmp_capabilities")

    def cut_power(self):
        """Whatever the guest has not yet handed to its disk is lost."""
        self.process.kill()
        self.power.close()

    def wait_until_off(self, patience=PATIENCE_SECONDS):
        """QEMU ends when the guest restarts, as well as when it shuts down."""
        wait_for("the guest to shut down", self.process.poll, lambda status: status is not None, patience)
        self.power.close()

    def reboot(self):
        self.agent.send({"shell": "systemctl --no-block reboot"})
        self.wait_until_off()
        self.power_on()

    def qemu(self, command, **arguments):
        self.monitor.send({"execute": command, "arguments": arguments})
        while "event" in (answer := self.monitor.receive()):
            pass
        require("return" in answer, f"QEMU refused {command}: {answer}")
        return answer["return"]

    def order(self, order, patience=PATIENCE_SECONDS):
        self.agent.send(order)
        answer = self.agent.receive(patience)
        require("Ok" in answer, f"in the guest, {order} failed: {answer.get('Err')}")
        return answer["Ok"].strip()

    def shell(self, command, patience=PATIENCE_SECONDS):
        return self.order({"shell": command}, patience)

    def screendump(self):
        file = self.work / "screen.ppm"
        self.qemu("screendump", filename=str(file))
        with Image.open(file) as picture:
            return picture.copy()


class DebianGuest(Guest):
    """Plain Debian on QEMU's `virt` machine, started with no boot loader."""

    def __init__(self, image, work, init, kernel_options, qemu_options):
        super().__init__(work, OUTPUT / "console.log")
        self.image, self.qemu_options = image, qemu_options
        self.command_line = ("console=ttyAMA0", "quiet", "panic=-1", f"guest_init={init}", *kernel_options)
        self.disk = work / "root.ext4"
        run("cp", "--sparse=always", image.disk, self.disk)

    def power_on(self, initrd=None):
        self.start(
            *VIRT,
            *("-kernel", self.image.kernel, "-initrd", initrd or self.image.initrd),
            *("-append", " ".join(self.command_line), "-serial", f"file:{self.console}"),
            *("-drive", f"file={self.disk},format=raw,if=none,id=root"),
            *("-device", "virtio-blk-pci,drive=root"),
            *VIRTIO_AGENT,
            *self.qemu_options,
        )
        self.agent.wait_for_greeting()


@contextlib.contextmanager
def booted(image, files, init=SYSTEMD, kernel_options=(), qemu_options=()):
    """Boots a throwaway copy of the image, with these files added, until the block is left."""
    OUTPUT.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        guest = DebianGuest(image, Path(folder), init, kernel_options, qemu_options)
        with guest.power:
            guest.power_on(payload.initrd(image, files, guest.work))
            yield guest
