"""What is checked in the running guest. After the install, any check can be made alone."""

from .. import manual, packages
from ..cabinet import Cabinet
from ..guest import booted
from ..host import OUTPUT, Failure, say
from ..screens import HEIGHT, WIDTH
from . import devices, disks, display, online, package, power, service, sound, touch

DEVICES = (
    # The monitor prefers another size, so every picture shows that the manual's video= option works.
    *("-device", "bochs-display,xres=1600,yres=900,romfile="),
    *("-device", "virtio-keyboard-pci", "-device", "qemu-xhci"),
    *sound.QEMU_OPTIONS,
)

ALL = {
    "install": package.install,
    "attract": devices.attract,
    "sandbox": service.sandbox,
    "controls": devices.controls,
    "grabbed": devices.grabbed,
    "display": display.comes_and_goes,
    "console": devices.console,
    "sound": sound.plays_and_speaks,
    "kill": service.kill,
    "watchdog": service.watchdog,
    "config": service.broken_config,
    "stick": disks.backup,
    "restore": disks.restore,
    "read-only-root": disks.read_only_root,
    "online": online.another_machine,
    "wizard": devices.wizard,
    "touch": touch.rotated,
    "power-cuts": power.cuts,
    "upgrade": package.upgrade_and_remove,
}


def run(image, programs, screens, names):
    files = packages.for_guest(programs) | {f"usr/bin/{name}": programs / name for name in ("naqbu-agent", "naqbu-sim")}
    video = manual.video_option(WIDTH, HEIGHT, "Virtual-1")
    with booted(image, files, kernel_options=[video], qemu_options=DEVICES) as guest:
        cabinet = Cabinet(guest, screens)
        failed = []
        for name in dict.fromkeys(["install", *names]):
            try:
                measured = ALL[name](cabinet)
                say(f"ok: {name}: {ALL[name].__doc__} {measured or ''}")
            except Failure as failure:
                say(f"{name}: {failure}")
                cabinet.photograph(f"failed-{name}")
                say(f"the journal ends:\n{cabinet.shell('journalctl --lines=40 --output=cat')}")
                failed.append(name)
                if name == "install":
                    break
    say(f"the screendumps are in {OUTPUT}")
    if failed:
        raise Failure(", ".join(failed))
