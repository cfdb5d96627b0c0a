"""The image's size, and the instructions from the kernel's start to the title."""

from ..bench import COUNTING
from ..cabinet import ALIKE
from ..host import require, wait_for
from ..screens import HEIGHT, WIDTH
from .machines import BOOT_SECONDS, Virt, cabinet_with

MEGABYTE = 1e6
# A little over what was measured, so that growth is noticed.
MOST_MEGABYTES, MOST_BILLIONS = 60, 3.3


def count_boot(cabinet):
    """In billions, up to the game's first picture. There is no agent, and so nothing else to count."""
    guest = cabinet.guest

    def count_when(what, has_happened, pause):
        wait_for(what, has_happened, patience=BOOT_SECONDS, pause=pause)
        return guest.qemu("query-replay")["icount"]

    def has_picture():
        """Until the display starts, QEMU shows a smaller message of its own."""
        picture = guest.screendump()
        return picture.size == (WIDTH, HEIGHT) and picture.getbbox()

    guest.console.write_text("")
    # With no controls the title would carry a warning.
    guest.switch_on(*COUNTING, "-device", "virtio-keyboard-pci")
    start = count_when("the kernel", lambda: b"Starting kernel" in guest.console.read_bytes(), 0.005)
    end = count_when("a picture", has_picture, 0.25)
    cabinet.wait_for_picture("first", lambda picture: cabinet.screens.likeness(picture, "title"), lambda it: it >= ALIKE)
    guest.cut_power()
    return (end - start) / 1e9


def check(image, screens):
    """The image is small, and boots in few instructions."""
    with cabinet_with(Virt, image, screens, "cost") as cabinet:
        cabinet.guest.set_options()
        first, later = count_boot(cabinet), count_boot(cabinet)
    with image.slot() as slot:
        packed, bundle, system = (file.stat().st_size / MEGABYTE for file in (image.packed, image.bundle, slot))
    measured = (
        f"Image {packed:.1f} MB, update {bundle:.1f} MB, system {system:.1f} MB; "
        f"{later:.2f} billion instructions to the title, and {first:.2f} at the first boot."
    )
    require(packed <= MOST_MEGABYTES and later <= MOST_BILLIONS, f"over its limits: {measured}")
    return measured
