"""Switching off at the wall, at seeded moments of play, coins and death."""

import random
import time

from ..cabinet import COIN_MODE, STEP_MS
from ..host import FULL, require, say

CUTS = 20 if FULL else 2
SEED = 5
MOST_SECONDS_LOST = 5
# The cuts fall in the Descent, which coin mode would put second.
SETTINGS = COIN_MODE | {"game.modes": ["descent", "flood"]}
COUNTED = ("coins", "credits", "scores", "parked_heroes")


def counted(cabinet):
    return {name: value for name, value in cabinet.records().items() if name in COUNTED}


def insert_coins(cabinet, count):
    """Returns as soon as the last is shown."""
    credits = cabinet.status()["credits"] + count
    cabinet.tap(*["coin"] * count, hold_ms=30, pause_ms=100)
    cabinet.wait_for_status(f"{credits} credits", lambda status: status["credits"] == credits)


def cut(cabinet, expected):
    """Cuts the power, boots, and checks the books. Returns the moment of the cut."""
    moment = time.monotonic()
    cabinet.guest.cut_power()
    cabinet.guest.power_on()
    cabinet.take_up()
    found = counted(cabinet)
    require(expected.items() <= found.items(), f"{expected} came back as {found}")
    shown = cabinet.status()
    require(shown["credits"] == found["credits"], f"the screen shows {shown} and the store holds {found}")
    records = cabinet.records()
    require(not (records["problems"] or records["notices"] or records["set_aside"]), f"it came back as {records}")
    return moment


def during_play(cabinet, dice):
    before, coins = counted(cabinet), dice.randint(1, 3)
    insert_coins(cabinet, coins)
    cabinet.new_game()
    seen = []
    until = time.monotonic() + MOST_SECONDS_LOST + dice.uniform(2, 8)
    while time.monotonic() < until:
        cabinet.tap(("left", "right")[len(seen) % 2], pause_ms=STEP_MS)
        seen.append((cabinet.status()["turn"], time.monotonic()))
    moment = cut(cabinet, {"coins": before["coins"] + coins, "credits": before["credits"] + coins - 1, "scores": before["scores"]})
    owed = [turn for turn, at in seen if at <= moment - MOST_SECONDS_LOST]
    require(owed and owed[-1] > 0, f"too little was played to show anything: {seen}")
    turn = cabinet.continue_game()["turn"]
    require(turn <= seen[-1][0] + 1, f"the hero at turn {turn} is not the one who was playing: {seen}")
    lost = max((moment - at for shown, at in seen if shown > turn), default=0)
    require(lost <= MOST_SECONDS_LOST, f"it came back at turn {turn}, and {lost:.1f} s of play are lost")
    return lost


def on_a_coin(cabinet, dice):
    before, coins = counted(cabinet), dice.randint(1, 3)
    insert_coins(cabinet, coins)
    cut(cabinet, before | {"coins": before["coins"] + coins, "credits": before["credits"] + coins})


def on_the_tombstone(cabinet, dice):
    """Coins go in there too, and the cut follows the last."""
    before, coins = counted(cabinet), dice.randint(0, 1) if FULL else 1
    cabinet.die()
    insert_coins(cabinet, coins)
    gains = {"coins": coins, "credits": coins, "scores": 1, "parked_heroes": -1}
    cut(cabinet, {name: before[name] + gains[name] for name in COUNTED})


def cuts(cabinet):
    """After a power cut it boots, with each shown coin, death and score once."""
    dice, losses = random.Random(SEED), []
    moments = (during_play, on_the_tombstone, on_a_coin)
    for number in range(CUTS):
        moment = moments[number % len(moments)]
        cabinet.restart(SETTINGS, doomed_guest=moment is on_the_tombstone)
        losses.append(moment(cabinet, dice) or 0)
        say(f"survived cut {number + 1} of {CUTS}, {moment.__name__.replace('_', ' ')}")
    return f"{CUTS} cuts; the most play lost was {max(losses):.1f} s."
