"""What is checked of the card image. Each check has a newly written card of its own."""

from ..host import Failure, say
from . import contents, cost, cuts, pi, settings, updates, venue
from .image import Image, prepare

QUICK = {"card-contents": contents.check, "card-pi": pi.check}
SLOW = {
    "card-pi-trial": pi.check_trial,
    "card-settings": settings.check,
    "card-venue": venue.check,
    "card-updates": updates.check,
    "card-cuts": cuts.check,
    "card-cost": cost.check,
}
ALL = QUICK | SLOW


def run(programs, screens, names):
    image, failed = Image(programs, squeeze="card-cost" in names), []
    for name in names:
        try:
            measured = ALL[name](image, screens)
            say(f"ok: {name}: {ALL[name].__doc__} {measured or ''}")
        except Failure as failure:
            say(f"{name}: {failure}")
            failed.append(name)
    if failed:
        raise Failure(", ".join(failed))
