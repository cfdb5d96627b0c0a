"""Sound and speech under the shipped unit, through a USB sound card whose output is a file."""

from array import array

from ..host import OUTPUT, require, wait_for

RECORDING = OUTPUT / "sound.wav"
RATE = 48_000
QEMU_OPTIONS = ("-audiodev", f"wav,id=speaker,path={RECORDING},out.frequency={RATE}", "-audiodev", "none,id=nobody")
CONNECTORS = "/sys/class/drm"
# A base block, and a CTA extension with the flag for basic audio.
EDID = bytes(128) + bytes([2, 3, 4, 0x40]).ljust(128, b"\0")
HEADER_BYTES = 44
# With reduced motion the title stays up, so that nothing but its theme is playing.
SETTINGS = {"sound.volume_percent": 100, "players.reduced_motion": True}
# The theme and a menu's click together stay under this many times the theme's peak.
SPEECH_OVER_THEME = 2.5
HOLD_FOR_SPEECH_MS = 3000


def recorded():
    """The left channel, so far."""
    data = RECORDING.read_bytes()[HEADER_BYTES:] if RECORDING.exists() else b""
    return array("h", data[: len(data) // 4 * 4])[::2]


def count_above(level, start=0):
    return sum(abs(sample) > level for sample in recorded()[start:])


def turn_the_volume_off(cabinet):
    cabinet.tap("test")
    cabinet.wait_for_screen("service")
    cabinet.tap("down", "a")
    cabinet.wait_for_status("the Display page", lambda status: status.get("page") == "display")
    # Past Back and Attract sound. The volume wraps from full to off.
    cabinet.tap("up", "up", "up", "right")


def last_said(cabinet):
    return cabinet.journal().rpartition("sound: ")[2]


def connect_monitor(cabinet):
    """QEMU has no HDMI sound, so a second card takes a Pi 3's name for it, beside a made-up connector."""
    cabinet.guest.qemu("device_add", driver="usb-audio", id="card", audiodev="speaker")
    port, edid = f"{CONNECTORS}/card0-HDMI-A-1", "".join(f"\\{byte:03o}" for byte in EDID)
    cabinet.shell(
        "udevadm wait /dev/snd/controlC1; printf vc4hdmi > /sys/class/sound/card1/id;"
        f"mount -t tmpfs tmpfs {CONNECTORS}; mkdir {port}; printf '{edid}' > {port}/edid"
    )


def plays_and_speaks(cabinet):
    """Sound moves from a late card to a later monitor, which plays the theme and speech until silenced."""
    cabinet.restart(SETTINGS)
    process = cabinet.service("MainPID")
    cabinet.guest.qemu("device_add", driver="usb-audio", id="socket", audiodev="nobody")
    wait_for("the first card to play", lambda: last_said(cabinet), lambda line: line.startswith("playing through default"))
    connect_monitor(cabinet)
    try:
        wait_for("three seconds of the theme", lambda: count_above(100), lambda count: count > 3 * RATE)
        theme = max(map(abs, recorded()))
        cabinet.tap("down", hold_ms=HOLD_FOR_SPEECH_MS)
        wait_for("speech", lambda: count_above(theme * SPEECH_OVER_THEME), lambda count: count > RATE // 100)
        turn_the_volume_off(cabinet)
        wait_for("silence", lambda: cabinet.shell("naqbu-cabinet check-config"), lambda text: "volume_percent = 0" in text)
        start = len(recorded()) + RATE
        wait_for("two more seconds", lambda: len(recorded()), lambda length: length > start + RATE)
        require(count_above(1, start) == 0, "it is still heard with the volume off")
        cabinet.tap("left", "test")
    finally:
        for card in ("socket", "card"):
            cabinet.guest.qemu("device_del", id=card)
        cabinet.shell(f"umount {CONNECTORS}")
    wait_for("the loss of the card to be logged", lambda: last_said(cabinet).startswith("silent"))
    require(cabinet.service("MainPID") == process, "the game did not outlive the card")
    require("speech:" not in cabinet.journal(), "the journal complains of speech")
    return f"Peaks: theme {theme}, speech {max(map(abs, recorded()))}."
