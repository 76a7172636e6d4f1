"""``ricochet play``."""

import base64
import os
import secrets
import threading
import webbrowser
from itertools import islice

import segno

from ..formats import image_kind
from ..formats.changes import change
from ..generator import generate
from ..model.errors import PuzzleError
from ..model.puzzle import Draft, Puzzle
from ..photo import MAX_PHOTO_BYTES, read_photo
from ..photo.reading import PhotoDraft
from ..web.api import MOST_PUZZLES, describe_reading, entry
from ..web.positions import Json, completed
from ..web.server import DEFAULT_PORT, LOOPBACK, Server, lan_addresses, listen
from .inputs import any_doubt, read_found, report
from .output import complain
from .settings import EXIT_ANSWERED, Settings


def run(settings: Settings) -> int:
    """Serve the page until interrupted."""
    token = secrets.token_urlsafe(16) if settings.lan else None
    given = _photo(settings) or {"puzzles": _puzzles(settings)}
    server = Server({**given, "rule": settings.rule}, token)
    with listen(settings.port, settings.lan) as listener:
        port = listener.getsockname()[1]
        rest = f":{port}/" + (f"?token={token}" if token else "")
        address = f"http://{LOOPBACK}{rest}"
        print(address, flush=True)
        if settings.port is None and port != DEFAULT_PORT:
            complain(
                f"port {DEFAULT_PORT} is in use, and the browser keeps its games apart by port"
            )
        if settings.lan:
            _invite([f"http://{host}{rest}" for host in lan_addresses()])
        print("Ctrl-C stops the server.", flush=True)
        if not settings.no_browser:  # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run([listener])
    return EXIT_ANSWERED


def _photo(settings: Settings) -> Json | None:
    """If the input is a picture's file, describe it for the player to confirm or to correct."""
    name = settings.inputs[0] if settings.inputs else "-"
    is_wanted = settings.format in (None, "photo") and settings.case in (None, 1)
    if not (is_wanted and name != "-" and os.path.isfile(name)):  # A pipe cannot be read twice.
        return None
    with open(name, "rb") as file:
        if not image_kind(head := file.read(16)):
            return None
        data, changes = head + file.read(MAX_PHOTO_BYTES), settings.changes()
    try:
        reading = read_photo(data)
        described = describe_reading(reading, changes)
    except PuzzleError as error:
        raise error.at(0, name) from None
    complain(f"{name}: {reading.refusal or f'read {reading.summary()}'}")
    text = base64.b64encode(data).decode()
    return {"photo": {"file": text, "changes": changes, "reading": described}}


def _puzzles(settings: Settings) -> list[Json]:
    """List the puzzles for the page to open. Given none, it goes on with its stored game."""
    changes = settings.changes()
    if not settings.inputs:
        deals = generate(length=(5, 8), rule=settings.rule or "turn", jobs=1) if changes else ()
        return [entry(change(deal, **changes)) for deal in deals]
    puzzles = []
    for found, source, line, _ in islice(read_found(settings), MOST_PUZZLES + 1):
        try:
            puzzles.append(_entry(found, changes, source))
        except PuzzleError as error:
            raise error.at(line, source) from None
    if len(puzzles) > MOST_PUZZLES:
        complain(f"the page lists the first {MOST_PUZZLES} puzzles: pick a later one with --case")
    return puzzles[:MOST_PUZZLES]


def _entry(found: Puzzle | Draft, changes: Json, source: str) -> Json:
    if isinstance(found, Puzzle):
        return entry(change(found, **changes) if changes else found)
    if isinstance(found, PhotoDraft):
        report(found, source, any_doubt)
    puzzle, chosen = completed(found, changes)
    doubts = ["read from a photo", *map(str, found.doubts)] if isinstance(found, PhotoDraft) else []
    if note := chosen.note():
        complain(f"{source}: {note}")
    return entry(puzzle, chosen.note(*doubts))


def _invite(links: list[str]) -> None:
    """Print the links for phones, and the first as a QR code."""
    if not links:
        complain("this machine is on no network, so no phone can reach it")
        return
    print("On a phone in this network, scan the code or open", *links, sep="\n")
    segno.make(links[0], micro=False).terminal(compact=True, border=2)
