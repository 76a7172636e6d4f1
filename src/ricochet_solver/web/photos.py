"""A photo's reading as the page holds it (`Reading` in page/types.d.ts)."""

from __future__ import annotations

import base64

from ..photo.reading import SURE, PhotoDraft, Reading
from .drafts import completed
from .positions import Json, describe


def describe_reading(reading: Reading, changes: Json) -> Json:
    """What the player is to confirm. ``changes`` are the command's options."""
    outline = {"size": reading.size, "corners": reading.corners, "refusal": reading.refusal}
    if reading.refusal:
        return outline
    puzzle, chosen = completed(PhotoDraft(reading), changes)
    chip = reading.chip
    return outline | {
        "straightened": base64.b64encode(reading.straightened).decode(),
        "position": describe(puzzle),
        "robots": [name for name in puzzle.robots if name not in chosen.robots],
        "unsure": [
            name
            for name, robot in reading.robots.items()
            if robot.sureness < SURE and puzzle.robots[name] == robot.cell
        ],
        "hasTarget": not chosen.target,
        "isChipUnsure": bool(chip and chip.sureness < SURE and "target" not in changes),
    }
