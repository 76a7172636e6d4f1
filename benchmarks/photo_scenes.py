"""Make new scenes from labelled photos, by moving their pieces and shadows to other cells.

Each piece is cut out of a top view of its photo, with its shadow, and the floor under it is filled
in from other cells. A scene puts pieces from any of the photos on one such cleared board. They are
turned and stretched to lean away from that photo's camera, and tinted to suit its light.

Points are complex numbers, column + row * 1j, in cells.
"""

import json
import random
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from ricochet_solver import Board
from ricochet_solver.photo.grid import find_grid
from ricochet_solver.photo.images import (
    blurred,
    by_cell,
    camera_of,
    disc,
    floor_colours,
    has_hue,
    hue_and_strength,
    moved,
    project,
    shrunk,
)

CELL = 48  # The side of a cell in a top view, in pixels.
REACH = 3  # A cut-out shows this many cells on each side of its foot.
COLOURED = ("red", "green", "blue", "yellow")
_STEPS = (np.arange(2 * REACH * CELL) + 0.5) / CELL - REACH
AROUND = _STEPS + 1j * _STEPS[:, None]  # The point of each pixel of a cut-out.


@dataclass
class Piece:
    """A cut-out, in the light of a white floor. Its top lies ``lean`` away per cell of height."""

    colours: np.ndarray
    mask: np.ndarray
    lean: complex = 0
    shadow: np.ndarray | None = None
    height: float = 1.05
    turn: complex = 1  # How a flat piece is turned.


@dataclass
class Table:
    """A photo with its loose robots taken off, and the pieces that were cut out of it."""

    label: dict
    image: np.ndarray
    views: list
    camera: np.ndarray
    floors: np.ndarray
    fixed: dict = field(default_factory=dict)  # Robots that hide print or the rim stay on.
    occupied: set = field(default_factory=set)
    pieces: dict = field(default_factory=dict)

    def lean(self, point):
        return (point - complex(*self.camera[:2])) / self.camera[2]

    def view(self, point):
        """The view of the tile at a point."""
        return self.views[((0, 1), (3, 2))[int(point.imag >= 8)][int(point.real >= 8)]]


def read_labels(folder):
    """The lines of a folder's labels.jsonl, each with the `path` of its photo."""
    lines = (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()
    labels = [json.loads(line) for line in lines if line.strip()]
    return [label | {"path": folder / label["file"]} for label in labels]


def middle(cell):
    return complex(cell[1] + 0.5, cell[0] + 0.5)


def clear(label):
    """Cut the pieces out of a labelled photo, and return its `Table`."""
    image = shrunk(cv2.imread(str(label["path"])), 1400)
    grid, board = find_grid(image), Board(16, 16, tiles=label["tiles"])
    top = grid.straighten(image, CELL).astype(np.float32)
    floors = floor_colours(top, CELL)
    views = [match.view for match in grid.matches]
    table = Table(label, image, views, camera_of(grid.view, image.shape), floors)
    floor = cv2.resize(floors, top.shape[:2])
    light = top / floor
    walls, printed = _print_of(board)
    masks = {
        name: _robot_mask(_around(light, middle(cell), 1), name, table.lean(middle(cell)))
        for name, cell in label["robots"].items()
    }
    spread = {
        name: _on_board(cv2.dilate(masks[name], disc(CELL / 4)), middle(cell))
        for name, cell in label["robots"].items()
    }
    robots = sum(spread.values(), np.zeros_like(walls))
    bare, shade = _bare(light, walls, walls | printed | robots)
    gone = np.zeros_like(walls)
    for name, cell in label["robots"].items():
        at = middle(cell)
        inside = _around(np.ones_like(walls), at, 0)[cv2.dilate(masks[name], disc(5)) > 0].mean()
        if inside > (0.975 if name in COLOURED else 0.8):
            cut = _around(light, at, 1), masks[name], table.lean(at), _around(shade, at, 1)
            table.pieces[name] = [Piece(*cut)]
        if inside > 0.99 and not (spread[name] & printed).any():
            gone |= spread[name] | (cv2.dilate(spread[name], disc(CELL / 2)) > walls + printed)
        else:
            table.fixed[name] = tuple(cell)
    for name in table.fixed:
        gone[_on_board(masks[name], middle(table.fixed[name])) > 0] = 0
        table.occupied |= _cells_under(spread[name])
    _cut_others(table, light, board)
    bare *= floor * blurred(shade, CELL / 5).clip(0, 1.03)[..., None]
    for view, (x, y) in zip(views, ((0, 0), (1, 0), (1, 1), (0, 1)), strict=True):
        part = np.zeros(gone.shape, np.float32)
        tile = np.s_[y * 8 * CELL : (y + 1) * 8 * CELL, x * 8 * CELL : (x + 1) * 8 * CELL]
        part[tile] = gone[tile]
        _paint(image, moved(view, 0.5 / CELL, 0.5 / CELL, 1 / CELL), bare, blurred(part, 1.5))
    return table


def _around(top, point, beyond):
    """The part of a top view round a point, with the value ``beyond`` off the board."""
    shift = (point - REACH - REACH * 1j) * CELL
    matrix = np.float32([[1, 0, -shift.real], [0, 1, -shift.imag]])
    return cv2.warpAffine(top, matrix, AROUND.shape, borderValue=(beyond,) * 3)


def _on_board(mask, point):
    shift = (point - REACH - REACH * 1j) * CELL
    matrix = np.float32([[1, 0, shift.real], [0, 1, shift.imag]])
    return cv2.warpAffine(mask, matrix, (16 * CELL, 16 * CELL))


def _cells_under(mask):
    return set(map(tuple, np.argwhere(by_cell(mask, CELL).mean(axis=(2, 3)) > 0.3).tolist()))


def _print_of(board):
    """Masks of the walls, and of the symbols and the centre."""
    walls, printed = np.zeros((2, 16 * CELL, 16 * CELL), np.uint8)
    for row, column, side in board.walls:
        end = np.array([column + 1, row + 1]) * CELL
        start = end - ((CELL, 0) if side == "down" else (0, CELL))
        cv2.rectangle(walls, (start - CELL // 7).tolist(), (end + CELL // 7).tolist(), 1, -1)
    for row, column, *_ in (*board.targets.values(), *board.diagonals):
        cv2.circle(printed, (int((column + 0.5) * CELL), int((row + 0.5) * CELL)), CELL // 3, 1, -1)
    printed[7 * CELL : 9 * CELL, 7 * CELL : 9 * CELL] = 1
    return walls, printed


def _distance(start, end):
    """How far each pixel of a cut-out is from a line between two points."""
    along = ((AROUND - start) / (end - start + 1e-6)).real.clip(0, 1)
    return np.abs(AROUND - start - along * (end - start))


def _robot_mask(light, name, lean):
    """A coloured robot is the patch of its hue. A grey one is found by GrabCut."""
    distance = _distance(0, 0.9 * lean)
    if name in COLOURED:
        hue, strength = hue_and_strength(blurred(light, 1))
        own = strength * has_hue(hue, name)
        mask = (own > 0.5 * np.percentile(own[distance < 0.4], 70)) & (distance < 0.7)
    else:
        kinds = [cv2.GC_FGD, cv2.GC_PR_FGD, cv2.GC_PR_BGD, cv2.GC_BGD]
        marks = np.uint8(kinds)[np.digitize(distance, (0.2, 0.38, 0.52))]
        cv2.setRNGSeed(0)
        picture = np.uint8((light * 160).clip(0, 255))
        cv2.grabCut(picture, marks, None, None, None, 3, cv2.GC_INIT_WITH_MASK)
        mask = marks & 1
    return _hull(cv2.morphologyEx(np.uint8(mask), cv2.MORPH_OPEN, disc(CELL / 3)))


def _hull(mask):
    return cv2.fillConvexPoly(np.zeros_like(mask), cv2.convexHull(cv2.findNonZero(mask)), 1)


def _bare(light, walls, covered):
    """A top view built of clean cells and walls, and the shade that lies on the real floor."""
    rng, bare = random.Random(0), light.copy()
    cells, is_clean = by_cell(light, CELL), ~by_cell(covered, CELL).any(axis=(2, 3))
    for row, column in np.ndindex(16, 16):
        clean = [
            cells[at]
            for at in map(tuple, np.argwhere(is_clean))
            if (at[0] // 8, at[1] // 8) == (row // 8, column // 8)
        ]
        donor = sorted(rng.sample(clean, 3), key=np.std)[0]
        by_cell(bare, CELL)[row, column] = donor / np.median(donor, axis=(0, 1))
    is_floor = np.float32(cv2.dilate(covered, disc(5)) == 0)
    ratio = light.mean(axis=2) / (bare.mean(axis=2) + 0.01) * is_floor
    shade = (blurred(ratio, 4) + 0.01 * blurred(ratio, 16) + 1e-6) / (
        blurred(is_floor, 4) + 0.01 * blurred(is_floor, 16) + 1e-6
    )
    is_wall = cv2.erode(walls, disc(3)) > 0
    bare[is_wall] = np.roll(light[is_wall], is_wall.sum() // 2, axis=0).clip(0, 0.6)
    return bare, shade


def _cut_others(table, light, board):
    """Cut out the chip, the hourglass on the centre block, or a full set of start markers."""
    centre = _around(light, 8 + 8j, 1)
    darkest = max(0.22, 0.5 * np.median(centre[np.abs(AROUND) < 0.9]))
    dark = np.uint8((blurred(centre, 2).max(axis=2) < darkest) & (np.abs(AROUND) < 2.2))
    dark = cv2.morphologyEx(dark, cv2.MORPH_CLOSE, disc(CELL / 4))  # A lamp may glint in the cap.
    cap = cv2.morphologyEx(dark, cv2.MORPH_OPEN, disc(CELL / 2))
    if table.label["chip"]:
        inner = np.abs(AROUND) < 0.6
        at = AROUND[
            inner & (centre.max(axis=2) > np.percentile(centre.max(axis=2)[inner], 80))
        ].mean()
        chip = Piece(_around(light, 8 + 8j + at, 1), np.uint8(abs(AROUND) < 0.42))
        if np.median(chip.colours[np.abs(np.abs(AROUND) - 0.38) < 0.03]) < 0.3:
            table.pieces["chip"] = [chip]
    elif cap.any():
        dark = cap | (dark & (np.abs(AROUND) < 0.55))  # The glass hides most of the foot.
        way = np.exp(1j * np.angle(table.lean(8 + 8j)))
        points = AROUND[dark > 0] / way
        foot = 8 + 8j + (points.real.min() + 0.4 + 1j * points.imag.mean()) * way
        mask = _around(_on_board(_hull(dark), 8 + 8j), foot, 0)
        table.pieces["hourglass"] = [
            Piece(_around(light, foot, 1), mask, table.lean(foot), None, 4)
        ]
        table.occupied |= _cells_under(_on_board(mask, foot))
    if not table.label["robots"]:
        inner = by_cell(light, CELL)[:, :, CELL // 5 : -CELL // 5, CELL // 5 : -CELL // 5]
        change = np.abs(inner - np.median(inner, axis=(0, 1))).mean(axis=(2, 3, 4))
        hue, strength = hue_and_strength(np.median(inner, axis=(2, 3)))
        edge = hue_and_strength(np.median(inner[:, :, [0, -1]], axis=(2, 3)))[1]
        for row, column, *_ in (*board.targets.values(), *board.diagonals, *board.blocks):
            change[row, column] *= edge[row, column] > 0.4  # A marker is wider than any print.
        for cell in map(tuple, np.argwhere(change > 0.09).tolist() if change.max() > 0.3 else ()):
            table.occupied.add(cell)
            square = np.uint8(np.maximum(abs(AROUND.real), abs(AROUND.imag)) < 0.42)
            marker = Piece(_around(light, middle(cell), 1), square)
            colour = next(name for name in COLOURED if has_hue(hue[cell], name))
            table.pieces.setdefault("marker", []).append(marker)
            table.pieces[f"{colour if strength[cell] > 0.2 else 'silver'} marker"] = [marker]


def _paint(image, matrix, colours, alpha):
    """Blend a top view into a photo. Without ``colours``, darken the photo by ``alpha``."""
    x, y, width, height = cv2.boundingRect(np.uint8(alpha > 0.01))
    box = np.array([[x, y], [x + width, y], [x + width, y + height], [x, y + height]])
    corners = project(matrix, box)
    low, high = (
        np.int32(it).clip(0, image.shape[1::-1]) for it in (corners.min(0), corners.max(0) + 2)
    )
    if not width or (high <= low).any():
        return
    shrinking = np.sqrt(width * height / cv2.contourArea(np.float32(corners)))
    matrix = moved(np.eye(3), *-low) @ matrix

    def warped(layer):
        layer = blurred(np.float32(layer), max(0.3, 0.4 * shrinking))
        return cv2.warpPerspective(layer, matrix, (high - low).tolist())

    part, alpha = image[low[1] : high[1], low[0] : high[0]], warped(alpha)[..., None]
    part[:] = (part * (1 - alpha) + (0 if colours is None else warped(colours) * alpha)).clip(
        0, 255
    )


def drawn_hourglass(rng, lean):
    """Two dark caps with a glass tube between them, which has sand at one end."""
    radius, top = rng.uniform(0.38, 0.5), lean * min(rng.uniform(3, 4.5), 2.3 / abs(lean))
    colours = np.ones((*AROUND.shape, 3), np.float32)
    tube = _distance(0, top) / (0.7 * radius)
    colours *= (0.6 + 0.3 * np.cos(7 * tube))[..., None]
    foot, cap = _distance(0, 0.15 * top) < radius, _distance(0.85 * top, top) < 1.15 * radius
    colours[foot] = rng.uniform(0.04, 0.15)
    colours[_distance(0.2 * top, 0.4 * top) < 0.55 * radius] = 0.9
    colours[cap] = rng.uniform(0.04, 0.15)
    return Piece(colours, np.uint8(foot | cap | (tube < 1)), lean, None, 4)


def _extent(piece, lean):
    return max(0.45, 0.25 + piece.height * abs(lean))


def put(image, table, piece, point, sun=1, is_shadow=False):
    """Stand a piece on a point, or lay only its shadow there."""
    lean = table.lean(point)
    colours, alpha, turn = piece.colours, np.float32(piece.mask), piece.turn
    if piece.lean:
        way = piece.lean / abs(piece.lean)
        turn, source = lean / abs(lean) / way, AROUND / way
        stretch = _extent(piece, lean) / _extent(piece, piece.lean)
        source = (
            np.minimum(source.real, 0) + source.real.clip(0) / stretch + 1j * source.imag
        ) * way
        maps = [np.float32((part + REACH) * CELL - 0.5) for part in (source.real, source.imag)]
        colours, alpha = (cv2.remap(it, *maps, cv2.INTER_LINEAR) for it in (colours, alpha))
    if is_shadow:
        alpha = (1 - piece.shadow).clip(0, 0.75) * (2 * (1.8 - np.abs(AROUND))).clip(0, 1)
        colours, turn = None, sun
    else:
        colours = colours * table.floors[int(point.imag), int(point.real)]
    place = [[turn.real, -turn.imag, point.real], [turn.imag, turn.real, point.imag], [0, 0, 1]]
    first = 0.5 / CELL - REACH
    _paint(image, moved(table.view(point) @ place, first, first, 1 / CELL), colours, alpha)


def _shade(image, table, rng):
    """Lay the shadow of an arm or a phone over the board, with a hard or a soft edge."""
    ends = np.array([[rng.uniform(-2, 18) for _ in "xy"] for _ in "ab"]) * 16
    shadow = cv2.line(
        np.zeros((256, 256), np.float32), *np.int32(ends).tolist(), 1, rng.randint(12, 70)
    )
    shadow = blurred(shadow, rng.choice([0.7, 2, 6])) * rng.uniform(0.2, 0.55)
    _paint(image, moved(table.views[0], 0, 0, 1 / 16), None, shadow)


def _askew(marker, rng):
    """Turn a start marker any way up, and seldom quite in line with the cells."""
    return replace(marker, turn=1j ** (rng.randrange(4) + rng.gauss(0, 0.1)))


def make_scene(table, pieces, seed):
    """Return a JPEG of a new position on a table, and its label.

    ``pieces`` lists the cut-outs of each kind. A quarter of the pieces each go to the rim, to the
    targets, and near the centre block. The label's ``extras`` name what else is on the cells.
    """
    rng, image = random.Random(seed), table.image.copy()
    board = Board(16, 16, tiles=table.label["tiles"])
    barred = {*board.blocks, *(diagonal[:2] for diagonal in board.diagonals), *table.occupied}
    anywhere = [cell for cell in np.ndindex(16, 16) if cell not in barred]
    rim = [cell for cell in anywhere if {0, 15} & set(cell)]
    central = [cell for cell in anywhere if 5 <= min(cell) <= max(cell) <= 10]
    places = [anywhere, rim, board.targets.values(), central]
    standing = []

    def place(kind, height):
        """Choose a cell where the piece hides no other's foot, and a cut-out that leans alike."""
        while True:
            cell = rng.choice(list(rng.choice(places)))
            point = middle(cell) + complex(rng.uniform(-0.08, 0.08), rng.uniform(-0.08, 0.08))
            lean = table.lean(point)
            axis = point + np.linspace(0, height, 8) * lean
            if cell not in barred and all(
                np.abs(axis - other[0]).min() > 0.55 and np.abs(other - point).min() > 0.55
                for other, *_ in standing
            ):
                break
        barred.add(cell)
        some = rng.sample(pieces[kind], min(3, len(pieces[kind])))
        piece = min(some, key=lambda it: abs(abs(it.lean) - abs(lean)) if it.lean else 0)
        if (
            kind == "hourglass"
            and not 0.7 < _extent(piece, lean) / _extent(piece, piece.lean) < 1.4
        ):
            piece = drawn_hourglass(rng, lean)
        standing.append((axis, piece, kind, cell))
        return cell

    for cell in table.fixed.values():
        standing.append(
            (middle(cell) + np.linspace(0, 1, 8) * table.lean(middle(cell)), None, "", cell)
        )
    names = [*COLOURED, *["silver"] * (rng.random() < 0.7)]
    robots = {name: place(name, 1.05) for name in names if name not in table.fixed} | table.fixed
    if "hourglass" not in table.pieces and rng.random() < 0.4:
        if rng.random() < 0.6 and not table.label["chip"]:
            point = complex(rng.uniform(7.4, 8.6), rng.uniform(7.4, 8.6))
            standing.append(
                (np.array([point]), drawn_hourglass(rng, table.lean(point)), "hourglass", (7, 7))
            )
        else:
            place("hourglass", 4)
    if "marker" not in table.pieces and rng.random() < 0.3:
        for marker in rng.sample(pieces["marker"], rng.randint(1, 3)):
            place("marker", 0)
            standing[-1] = (standing[-1][0], _askew(marker, rng), *standing[-1][2:])
    elif "marker" not in table.pieces and rng.random() < 0.25:  # This is how a round starts.
        for name, cell in robots.items():
            if name not in table.fixed:
                marker = _askew(pieces[f"{name} marker"][0], rng)
                standing.append((np.array([middle(cell)]), marker, "marker", cell))
    if rng.random() < 0.1:
        place("chip", 0)
    sun = np.exp(1j * rng.uniform(0, 2 * np.pi))
    shadowed = [piece for name in COLOURED for piece in pieces[name]]
    standing = [it for it in standing if it[1]]
    for axis, piece, *_ in standing:
        if piece.lean:
            put(image, table, rng.choice(shadowed), axis[0], sun, is_shadow=True)
    # What is flat lies lowest, and what is near the camera hides what is far.
    standing.sort(key=lambda it: (bool(it[1].lean), -abs(table.lean(it[0][0]))))
    for axis, piece, *_ in standing:
        put(image, table, piece, axis[0], sun)
    extras = [(kind, cell) for *_, kind, cell in standing if kind not in robots]
    if rng.random() < 0.3:
        _shade(image, table, rng)
        extras.append(("shadow", None))
    data = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()
    robots = {name: list(cell) for name, cell in robots.items()}
    return data, table.label | {"robots": robots, "extras": extras}


def pieces_of(tables, others=()):
    """List the tables' cut-outs by kind. A kind that they lack is borrowed from ``others``."""
    pieces = {}
    for table in tables:
        for kind, own in table.pieces.items():
            pieces.setdefault(kind, []).extend(own)
    return (pieces_of(others) if others else {}) | pieces
