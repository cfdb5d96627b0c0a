"""Switching off at the wall, during the first boot and during an update."""

from ..checks.power import insert_coins
from ..host import require, say, wait_for
from .cabinet import COIN_SETTINGS
from .image import COUNTER_PLACES, NEW_CARD_PLACE
from .machines import BOOT_SECONDS, Virt, cabinet_with
from .settings import TOKEN, count_secrets
from .updates import install_from_stick, require_ready, wait_until_kept

VERSION = "90"
# These moments last for a fraction of a second.
LOOK_SECONDS = 0.01


class Cuts:
    def __init__(self, cabinet):
        self.cabinet, self.guest, self.count = cabinet, cabinet.guest, 0

    def now(self, moment):
        self.guest.cut_power()
        self.count += 1
        say(f"cut {self.count}, {moment}")

    def at_first_write(self, moment, *place):
        """Switches on, and off again as soon as that part of the card changes."""
        before = self.guest.card.bytes_at(*place)
        self.guest.switch_on()
        wait_for(f"a write {moment}", lambda: self.guest.card.bytes_at(*place) != before, patience=BOOT_SECONDS, pause=LOOK_SECONDS)
        self.now(moment)

    def tear_newer_counters(self):
        """Killing QEMU tears no write, so this does."""
        first, second = (self.guest.card.bytes_at(place)[4] for place in COUNTER_PLACES)
        self.guest.card.overwrite(COUNTER_PLACES[(second - first) % 256 == 1] + 16, b"\xff" * 400)


def first_boot(cuts):
    boot, data = (cuts.guest.card.partition(number)[0] for number in (1, 4))
    cuts.at_first_write("as the partition grows", 0)
    cuts.at_first_write("as it is formatted", data + 4096, 1 << 20)
    cuts.at_first_write("as it is first used", NEW_CARD_PLACE)
    cuts.at_first_write("as the secrets are removed", boot + 512, 1 << 17)
    cuts.cabinet.boot()
    require(count_secrets(cuts.guest.card) == 0, "a secret is still on the boot partition")
    require(TOKEN in cuts.cabinet.shell("cat /etc/naqbu/naqbu.toml"), "the token is lost")
    held = cuts.cabinet.earn()
    cuts.now("in the first game")
    return held


def update(cuts, bundle, held):
    cabinet = cuts.cabinet

    def boot_and_take_a_coin():
        cabinet.boot()
        cabinet.require_held(held)
        require(cabinet.card_status()["failed_version"] is None, f"the update is blamed: {cabinet.card_status()}")
        insert_coins(cabinet, 1)
        held.update(cabinet.held())

    boot_and_take_a_coin()
    cabinet.plug_stick_with(bundle, "naqbu.raucb")
    cabinet.wait_for_update("the slot to be written", lambda update: update.get("percent", 0) > 60)
    cuts.now("as the slot is written")

    boot_and_take_a_coin()
    held.update(cabinet.earn())
    require_ready(install_from_stick(cabinet, bundle)[1], VERSION)
    cuts.now("with the update ready")

    cuts.at_first_write("as U-Boot counts a try", COUNTER_PLACES[0], COUNTER_PLACES[1] - COUNTER_PLACES[0] + 512)
    cuts.tear_newer_counters()
    boot_and_take_a_coin()
    cuts.now("with the update on trial")

    boot_and_take_a_coin()
    wait_until_kept(cabinet, VERSION)
    cuts.now("with the update kept")
    boot_and_take_a_coin()
    require(cabinet.card_status()["version"] == VERSION, f"it ends as {cabinet.card_status()}")


def check(image, screens):
    """Each power cut in the first boot or an update leaves a cabinet that boots with its coins and hero."""
    with cabinet_with(Virt, image, screens, "cuts") as cabinet:
        cabinet.guest.add_agent()
        cabinet.guest.card.write("naqbu.txt", f'[sync]\ntoken = "{TOKEN}"\n{COIN_SETTINGS}')
        cuts = Cuts(cabinet)
        update(cuts, image.update(VERSION), first_boot(cuts))
        return f"{cuts.count} cuts."
