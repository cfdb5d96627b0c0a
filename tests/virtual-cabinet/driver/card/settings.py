"""The boot partition's files, as an operator leaves them, and a data partition that is damaged."""

import os
import socket

from ..host import PATIENCE_SECONDS, require, run, wait_for
from .cabinet import COIN_SETTINGS
from .image import CARD_BYTES, SUPERBLOCK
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
    """By a cable that leads only to this machine's loopback."""
    guest = cabinet.guest
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    guest.qemu("netdev_add", type="user", id="cable", restrict=True, hostfwd=[{"str": f"tcp:127.0.0.1:{port}-:22"}])
    guest.qemu("device_add", driver="usb-net", netdev="cable")
    wait_for("an address", lambda: cabinet.shell("ip -4 address"), lambda found: "inet 10.0.2." in found)
    wait_for("SSH", cabinet.listening, lambda ports: ports == {22})
    options = ("BatchMode=yes", "IdentitiesOnly=yes", "StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null")
    login = ("ssh", "-q", "-F", "none", "-i", guest.work / "id", *(f"-o{option}" for option in options))
    printed = run(*login, "-p", port, "root@127.0.0.1", "naqbu-cabinet status", capture=True, timeout=PATIENCE_SECONDS)
    require("coins" in printed, f"over SSH it says {printed}")


def require_wifi_after_a_failed_handshake(cabinet):
    """NetworkManager by itself would never try again."""
    access_point = AccessPoint(cabinet, "another password")
    wait_for("a failed handshake", lambda: cabinet.shell("journalctl --unit=NetworkManager"), lambda log: "'no-secrets'" in log, pause=3)
    access_point.set_password(PASSWORD)
    access_point.reload()
    access_point.wait_for_cabinet()


def require_no_free_games_without_data(cabinet):
    """Even when the settings file says nothing of coins."""
    card = cabinet.guest.card
    card.write("naqbu.txt", f'[sync]\ntoken = "{TOKEN}"\n')
    start, _ = card.partition(4)
    os.truncate(card.file, start)
    os.truncate(card.file, CARD_BYTES)
    cabinet.boot()
    report = wait_for("the game to answer", cabinet.report, lambda report: "store_writable" in report)
    require(not report["free_play"] and not report["store_writable"], f"with no data it says {report}")
    cabinet.photograph("no-data")
    cabinet.guest.cut_power()
    require(not card.bytes_of(4, most=1 << 20).strip(b"\0"), "the partition was formatted again")
    require(count_secrets(card) == 1, "a secret that could not be stored was removed")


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
        card.overwrite(card.partition(4)[0] + SUPERBLOCK, b"\xff" * 1024)
        cabinet.boot()
        require_applied(cabinet)
        cabinet.require_held(held)
        cabinet.require_no_failed_unit()
        require(not cabinet.listening(), f"with no key it listens on {cabinet.listening()}")
        require_wifi_after_a_failed_handshake(cabinet)
        require("country GB" in cabinet.shell("iw reg get"), "the country is not set")
        guest.cut_power()
        require_no_free_games_without_data(cabinet)
