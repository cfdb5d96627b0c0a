"""An operator's first day, with nothing but the stick and the buttons."""

import base64
import shlex
import sqlite3

from ..cabinet import STEP_MS
from ..checks.display import require_pages
from ..checks.service import require_score
from ..host import require, run, wait_for
from ..usb import MOUNT, Fat32
from .machines import Virt, cabinet_with

PASSWORD = "abcdedcba"
CODE = ("up", "up", "down", "down", "left", "right")
NAME = "bab"


class AccessPoint:
    """A second simulated radio, in a network namespace so that only Wi-Fi reaches what runs there."""

    NAME, ADDRESS = "Bar's Wi-Fi", "10.9.9.1"

    def __init__(self, cabinet, password):
        self.cabinet = cabinet
        self.set_password(password)
        leases = "interface wlan1\nstart 10.9.9.10\nend 10.9.9.19\noption subnet 255.255.255.0\nlease_file /run/leases\n"
        cabinet.shell(
            f"printf %s {shlex.quote(leases)} >/run/dhcp.conf;"
            "touch /run/leases /run/outside; unshare --net=/run/outside true; modprobe mac80211_hwsim radios=2;"
            "nsenter --net=/run/outside sleep 60 >/dev/null 2>&1 & sleep 2; iw phy phy1 set netns $!"
        )
        self.shell(f"ip link set lo up; ip address add {self.ADDRESS}/24 dev wlan1; ip link set wlan1 up")
        self.start("--unit=access-point wpa_supplicant -i wlan1 -c /run/ap.conf")
        self.start("busybox udhcpd -f /run/dhcp.conf")
        wait_for("the access point", lambda: self.shell("iw dev wlan1 info"), lambda info: self.NAME in info)

    def set_password(self, password):
        network = f'network={{\nssid="{self.NAME}"\nmode=2\nfrequency=2412\nproto=RSN\npairwise=CCMP\npsk="{password}"\n}}\n'
        self.cabinet.shell(f"printf %s {shlex.quote(network)} >/run/ap.conf")

    def reload(self):
        self.cabinet.shell("systemctl kill --signal=HUP access-point")

    def shell(self, command):
        return self.cabinet.shell(f"nsenter --net=/run/outside sh -ec {shlex.quote(command)}")

    def start(self, command):
        self.cabinet.shell(f"systemd-run --quiet --property=NetworkNamespacePath=/run/outside {command}")

    def wait_for_cabinet(self):
        wait_for("Wi-Fi", lambda: self.cabinet.shell("ip -4 address"), lambda found: "inet 10.9.9." in found)


class Server:
    """The King List, beyond the access point."""

    URL = f"http://{AccessPoint.ADDRESS}:8750"
    COMMAND = "/var/kinglist --database sqlite:/var/kings.db"

    def __init__(self, cabinet, access_point, program):
        self.cabinet, self.shell = cabinet, access_point.shell
        run("aarch64-linux-gnu-strip", "-o", stripped := cabinet.guest.work / "kinglist", program)
        stick = Fat32(cabinet)
        stick.put(stripped, "kinglist")
        stick.plug()
        cabinet.shell(f"install {MOUNT}/kinglist /var")
        stick.pull()
        self.key = cabinet.shell(f"{self.COMMAND} operator add owner")
        access_point.start(f"{self.COMMAND} serve --listen {AccessPoint.ADDRESS}:8750")
        wait_for("the server", lambda: self.shell(f"wget -qO /dev/null {self.URL}/healthz && echo up || true"))

    def code_on_screen(self):
        """The server's own record stands in for the operator's eyes."""
        for name in ("kings.db", "kings.db-wal"):
            (self.cabinet.guest.work / name).write_bytes(base64.b64decode(self.cabinet.shell(f"base64 /var/{name}")))
        ((code,),) = sqlite3.connect(self.cabinet.guest.work / "kings.db").execute("SELECT code FROM pairings")
        return code

    def approve_on_fleet_page(self, code):
        form = f"--header 'Authorization: Bearer {self.key}' --post-data 'action=approve_cabinet&code={code}&at=Bar'"
        # BusyBox posts again where a browser would follow the answer's redirection.
        self.shell(f"wget -qO /dev/null {form} {self.URL}/fleet || true")


def join_wifi(cabinet, access_point):
    def choose_first_row():
        """Until the network is listed, that row goes on to the next step, or looks again."""
        cabinet.tap("a", pause_ms=10 * STEP_MS)
        if (page := cabinet.status().get("page")) == "guide-done":
            cabinet.tap("b")
            cabinet.wait_for_page("guide-wifi")
        return page

    wait_for("a scan", lambda: cabinet.shell("nmcli device wifi list"), lambda found: AccessPoint.NAME in found)
    wait_for("the network to be listed", choose_first_row, lambda page: page == "wifi-password")
    cabinet.spell(PASSWORD)
    outcome = cabinet.wait_for_status("Wi-Fi", lambda status: status.get("page") in ("done", "failed"))
    require(outcome["page"] == "done", "the cabinet did not join the network")
    access_point.wait_for_cabinet()


def go_through_guide(cabinet, access_point):
    def go_on(page):
        cabinet.tap("start")
        cabinet.wait_for_page(page)
        cabinet.photograph(page)

    cabinet.wake()
    go_on("guide-welcome")
    cabinet.choose(page="guide-controls")
    go_on("guide-picture")
    go_on("guide-code")
    cabinet.choose(page="new-code")
    cabinet.tap(*CODE, *CODE)
    cabinet.wait_for_page("done")
    cabinet.choose(page="guide-code")
    go_on("guide-name")
    cabinet.choose(page="cabinet-name")
    cabinet.spell(NAME)
    cabinet.wait_for_page("guide-name")
    go_on("guide-price")
    cabinet.tap("a")
    go_on("guide-wifi")
    join_wifi(cabinet, access_point)
    cabinet.choose(page="guide-wifi")
    go_on("guide-done")
    cabinet.tap("start")
    cabinet.wait_for_screen("title")
    records = cabinet.records()
    require((records["cabinet_name"], records["free_play"]) == (NAME, False), f"the guide left {records}")


def pair(cabinet, server):
    cabinet.open_page("network", CODE)
    cabinet.choose("up", "up", page="join")
    cabinet.choose(page="join-code")
    cabinet.photograph("join-code")
    server.approve_on_fleet_page(server.code_on_screen())
    cabinet.wait_for_page("join-done")
    listed = cabinet.shell(f"{server.COMMAND} cabinet list")
    require(listed.split()[:3] == [NAME, "Bar", "valid"], f"the server lists {listed}")
    cabinet.tap("a", "test")
    cabinet.wait_for_screen("title")


def set_zone(cabinet, zone):
    """As the game does. On a busy host, D-Bus can give up before the service has started."""
    command = f"setpriv --reuid=naqbu --regid=naqbu --clear-groups timedatectl set-timezone {zone} || true"
    wait_for("the game's user to set the zone", lambda: cabinet.shell(f"{command}; readlink /etc/localtime"), lambda it: zone in it)


def wait_for_country(cabinet, country):
    wait_for("the radio's country", lambda: cabinet.shell("iw reg get"), lambda it: f"global\ncountry {country}" in it)
    require(cabinet.card_status()["wifi_country"] == country, f"the game is told {cabinet.card_status()}")


def shut_down(cabinet):
    cabinet.open_page("system", CODE)
    cabinet.choose("up", "up", page="confirm")
    cabinet.tap("down")
    cabinet.tap("a", pause_ms=0)
    cabinet.guest.wait_until_off()
    require("reboot: Power down" in cabinet.guest.console.read_text(errors="replace"), "it did not power down")


def check(image, screens):
    """By stick alone: the guide, Wi-Fi, joining a server and shutting down, all of which lasts. The settings file clears the code."""
    with cabinet_with(Virt, image, screens, "venue") as cabinet:
        cabinet.guest.add_agent()
        cabinet.guest.card.write("naqbu.txt", f'[sync]\nurl = "{Server.URL}"\nallow_plain_http = true\n')
        cabinet.boot()
        access_point = AccessPoint(cabinet, PASSWORD)
        server = Server(cabinet, access_point, image.programs / "naqbu-kinglist")
        go_through_guide(cabinet, access_point)
        pair(cabinet, server)
        cabinet.require_health(excused=("clock",))
        require_pages(cabinet, "two pages")
        require(not cabinet.listening(), f"it listens on {cabinet.listening()}")
        score = require_score(cabinet, "naqbu.service")
        for zone, country in (("Europe/London", "GB"), ("Asia/Tokyo", "JP")):
            set_zone(cabinet, zone)
            wait_for_country(cabinet, country)
        shut_down(cabinet)

        card = cabinet.guest.card
        card.write("naqbu.txt", card.read("naqbu.txt") + '\n[system]\nclear_code = "today"\n')
        cabinet.boot()
        AccessPoint(cabinet, PASSWORD).wait_for_cabinet()
        require(cabinet.shell("date +%Z") == "JST", "the time zone did not last")
        wait_for_country(cabinet, "JP")
        require(cabinet.records()["cabinet_name"] == NAME, "the name did not last")
        cabinet.tap("test")
        cabinet.wait_for_page("home")
        return score
