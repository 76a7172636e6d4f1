"""``ricochet play``."""

from __future__ import annotations

import secrets
import threading
import webbrowser
from itertools import islice

from ..generator import generate
from ..model.puzzle import Puzzle
from ..text.changes import change
from ..web.addresses import LOOPBACK, USUAL_PORT, lan_addresses, listen
from ..web.api import MOST_PUZZLES
from .inputs import read_cases
from .progress import complain
from .settings import EXIT_ANSWERED, Settings


def run(settings: Settings) -> int:
    """Serve the page until interrupted."""
    from ..web.server import Server

    token = secrets.token_urlsafe(16) if settings.lan else None
    server = Server(_puzzles(settings), token)
    with listen(settings.port, settings.lan) as listener:
        port = listener.getsockname()[1]
        rest = f":{port}/" + (f"?token={token}" if token else "")
        address = f"http://{LOOPBACK}{rest}"
        print(address, flush=True)
        if settings.port is None and port != USUAL_PORT:
            complain(f"port {USUAL_PORT} is in use, and the browser keeps its games apart by port")
        if settings.lan:
            _invite([f"http://{host}{rest}" for host in lan_addresses()])
        print("Ctrl-C stops the server.", flush=True)
        if not settings.no_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run([listener])
    return EXIT_ANSWERED


def _puzzles(settings: Settings) -> list[Puzzle]:
    """With none, the page goes on where it was."""
    if not settings.inputs:
        changes = settings.changes()
        deals = generate(length=(5, 8), jobs=1) if changes else ()
        return [change(deal, **changes) for deal in deals]
    puzzles = [case.puzzle for case in islice(read_cases(settings), MOST_PUZZLES + 1)]
    if len(puzzles) > MOST_PUZZLES:
        complain(f"the page lists the first {MOST_PUZZLES} puzzles: pick a later one with --case")
    return puzzles[:MOST_PUZZLES]


def _invite(links: list[str]) -> None:
    import segno

    if not links:
        complain("this machine is on no network, so no phone can reach it")
        return
    print("On a phone in this network, scan the code or open", *links, sep="\n")
    segno.make(links[0], micro=False).terminal(compact=True, border=2)
