"""The boot partition's files, as an operator leaves them, and a data partition that is damaged."""

from ..host import require, run, wait_for
from .cabinet import COIN_SETTINGS
from .machines import Virt, cabinet_with
from .venue import AccessPoint

PASSWORD, TOKEN = "it's a \\ \"secret\"", "secret-token"
SETTINGS = f"""[wifi]
network = “{AccessPoint.NAME}”
password = “{PASSWORD}”
country = "GB"
[system]
time_zone = "Asia/Tokyo"
timezone = 9
[sync]
url = "http://127.0.0.1:9"
token = "{TOKEN}"
{COIN_SETTINGS}"""


def save_as_people_do(card, work):
    """Notepad's UTF-16, after an earlier save whose text is still in the free space."""
    card.write("earlier.txt", "#\n" * 9000 + SETTINGS)
    (file := work / "naqbu.txt").write_text(SETTINGS, encoding="utf-16", newline="\r\n")
    card.mtools("mcopy", "-o", file, "::")
    run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", work / "id")
    card.mtools("mcopy", work / "id.pub", "::")
    card.mtools("mdel", "::earlier.txt")


def count_secrets(card):
    partition = card.bytes_of(1)
    words = (word.encode(encoding) for word in (PASSWORD, TOKEN) for encoding in ("utf-8", "utf-16-le"))
    return sum(word in partition for word in words)


def require_applied(cabinet):
    require(cabinet.shell("date +%Z") == "JST", "the time zone is not set")
    require(TOKEN in cabinet.shell("cat /etc/naqbu/naqbu.toml"), "the game has no token")
    mistake = cabinet.card_status()["settings_mistake"]
    require(mistake.startswith("naqbu.txt, line 7: there is no such setting"), f"it says {mistake}")


def require_ssh(cabinet):
    wait_for("SSH", cabinet.listening, lambda ports: ports == {22})
    offered = cabinet.shell("cat /run/naqbu-card/authorized_keys; sshd -T")
    key = (cabinet.guest.work / "id.pub").read_text().strip()
    require(key in offered and "authenticationmethods publickey" in offered, f"SSH takes {offered}")


def overwrite(card, number, offset, length):
    with open(card.file, "r+b") as file:
        file.seek(card.partition(number)[0] + offset)
        file.write(b"\xff" * length)


def check(image, screens):
    """The settings file is applied and loses its secrets, SSH follows its key, and damaged data is repaired."""
    with cabinet_with(Virt, image, screens, "settings") as cabinet:
        guest, card = cabinet.guest, cabinet.guest.card
        guest.add_agent()
        save_as_people_do(card, guest.work)
        require(count_secrets(card) == 4, "the secrets cannot be found even before the boot")
        cabinet.boot()
        require_applied(cabinet)
        cabinet.photograph("settings-mistake")
        require_ssh(cabinet)
        held = cabinet.earn()
        guest.cut_power()
        require(count_secrets(card) == 0, "a secret is still on the boot partition")
        require('password = "****"' in card.read("naqbu.txt"), f"the file is now {card.read('naqbu.txt')}")

        card.mtools("mdel", "::id.pub")
        # The superblock, which has copies.
        overwrite(card, 4, 1024, 1024)
        cabinet.boot()
        require_applied(cabinet)
        cabinet.require_held(held)
        cabinet.require_no_failed_unit()
        require(not cabinet.listening(), f"with no key it listens on {cabinet.listening()}")
        AccessPoint(cabinet, PASSWORD).wait_for_cabinet()
        require("country GB" in cabinet.shell("iw reg get"), "the country is not set")
