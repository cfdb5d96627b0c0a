"""Commands taken from the operator's manual, so that what it says is what is tested."""

import re

from .host import REPOSITORY, require

TEXT = (REPOSITORY / "docs/package.md").read_text()


def commands(marker):
    """The one block of shell that holds this marker, for a shell that is root already."""
    blocks = [block for block in re.findall(r"```sh\n(.*?)```", TEXT, re.DOTALL) if marker in block]
    require(len(blocks) == 1, f"the manual has {len(blocks)} blocks with {marker}")
    return blocks[0].replace("sudo ", "")


def video_option(width, height, connector):
    """The manual's kernel option for this size, on another connector."""
    found = re.search(rf"`video=HDMI-A-1:({width}x{height}[^`]*)`", TEXT)
    require(found, f"the manual has no video= option for {width}x{height}")
    return f"video={connector}:{found[1]}"
