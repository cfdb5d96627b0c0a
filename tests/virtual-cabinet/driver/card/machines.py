"""The card in a machine. The agent gets in by way of the boot partition, so the slots stay as shipped."""

import base64
import contextlib
import tempfile
from pathlib import Path

from PIL import Image as Picture

from ..guest import VIRT, VIRTIO_AGENT, Guest, Stopped
from ..host import PATIENCE_SECONDS, Failure, run, say
from ..screens import HEIGHT, WIDTH
from .cabinet import CardCabinet
from .image import FOLDER

# A first boot makes the data partition, and may overwrite the boot partition's free space.
BOOT_SECONDS = 3 * PATIENCE_SECONDS
# A slot has three tries, and then the other starts.
MOST_STARTS = 4
AGENT_UNIT = """[Service]
ExecStartPre=sh -ec 'modprobe uinput; mount -r /dev/card/boot /boot/firmware; cp /boot/firmware/agent /run; umount /boot/firmware'
{}
"""


class CardGuest(Guest):
    # What a subclass adds to the agent's unit, and to the kernel's command line.
    AGENT, OPTIONS = None, ()

    def __init__(self, image, work, name):
        super().__init__(work, FOLDER / f"{name}.log")
        self.console.unlink(missing_ok=True)
        self.card = image.flash(work / "card.img")
        self.agent_program = image.programs / "naqbu-agent"
        self.serial = ("-chardev", f"file,id=console,path={self.console},append=on")

    def set_options(self, *options):
        # On a busy host a guest can stand still for long enough to think that it has locked up.
        self.card.write("kernel.txt", f"options=softlockup_panic=0 {' '.join((*self.OPTIONS, *options))}\n")

    def add_agent(self, *options):
        run("aarch64-linux-gnu-strip", "-o", self.work / "agent", self.agent_program)
        self.card.mtools("mcopy", "-o", self.work / "agent", "::")
        unit = base64.b64encode(AGENT_UNIT.format(self.AGENT).encode()).decode()
        credential = f"systemd.set_credential_binary=systemd.extra-unit.agent.service:{unit}"
        self.set_options(credential, "systemd.wants=agent.service", *options)

    def power_on(self):
        """Returns how many times it restarted before the agent was heard."""
        for restarts in range(MOST_STARTS):
            self.switch_on()
            with contextlib.suppress(Stopped):
                self.agent.wait_for_greeting(BOOT_SECONDS)
                return restarts
            self.wait_until_off()
        raise Failure(f"the card does not boot; see {self.console}")


class Pi(CardGuest):
    """QEMU's Pi 3, which lacks the Pi's own firmware, and so is handed what that would load."""

    AGENT = "ExecStart=sh -c 'stty -F /dev/ttyAMA0 raw -echo clocal; exec /run/agent /dev/ttyAMA0'"
    # QEMU's watchdog bites as soon as it is opened.
    OPTIONS = ("systemd.watchdog_sec=off",)

    def switch_on(self):
        loader, tree = self.work / "u-boot.bin", self.work / "bcm2837-rpi-3-b.dtb"
        for file in (loader, tree):
            self.card.mtools("mcopy", "-n", f"::{file.name}", file)
        # That frees a serial port for the agent.
        run("fdtput", "--remove", tree, "/soc/serial@7e201000/bluetooth")
        self.start(
            *("-accel", "tcg,thread=single", "-M", "raspi3b", "-kernel", loader, "-dtb", tree),
            *("-drive", f"if=sd,format=raw,file={self.card.file}"),
            *("-global", f"bcm2835-fb.xres={WIDTH}", "-global", f"bcm2835-fb.yres={HEIGHT}"),
            *(*self.serial, "-serial", "chardev:agent", "-serial", "chardev:console"),
        )

    def screendump(self):
        """QEMU shows U-Boot's framebuffer with red and blue swapped."""
        return Picture.merge("RGB", super().screendump().split()[::-1])


class Virt(CardGuest):
    """QEMU's `virt` machine, which is quicker and has USB. Debian's U-Boot for it runs the card's script."""

    AGENT = "ExecStart=/run/agent"
    OPTIONS = ("console=ttyAMA0", f"video=Virtual-1:{WIDTH}x{HEIGHT}MR-32@60")
    U_BOOT = "/usr/lib/u-boot/qemu_arm64/u-boot.bin"

    def switch_on(self, *options):
        self.start(
            *(*VIRT, "-bios", self.U_BOOT, *self.serial, "-serial", "chardev:console"),
            *("-drive", f"file={self.card.file},format=raw,if=none,id=card", "-device", "virtio-blk-pci,drive=card"),
            *("-device", "bochs-display,romfile=", "-device", "qemu-xhci"),
            *VIRTIO_AGENT,
            *options,
        )


@contextlib.contextmanager
def cabinet_with(machine, image, screens, name):
    """A cabinet with a newly written card, which is still switched off."""
    with tempfile.TemporaryDirectory() as folder:
        guest = machine(image, Path(folder), name)
        cabinet = CardCabinet(guest, screens, FOLDER)
        try:
            yield cabinet
        except Failure:
            with contextlib.suppress(Failure, AttributeError):
                cabinet.photograph(f"failed-{name}")
                say(f"the journal ends:\n{guest.shell('journalctl --lines=60 --output=cat', patience=20)}")
            raise
        finally:
            guest.power.close()
