"""A run as Markdown tables, and as a plot."""

from collections import defaultdict
from statistics import median
from typing import Any

from .race import Row


def tables(rows: list[Row], figures: list[dict[str, Any]]) -> str:
    races = [
        [
            row.set,
            row.program,
            *map(_number, (row.seconds, row.ratio, row.states, row.mebibytes)),
            row.verdict,
        ]
        for row in rows
    ]
    verdicts = {None: "", True: "met", False: "SHORT"}
    targets = [
        [
            figure["figure"],
            _number(figure["value"]),
            figure["target"] or "",
            verdicts[figure["met"]],
        ]
        for figure in figures
    ]
    both = (
        _table(["Set", "Program", "Seconds", "Ratio", "States", "MiB", "Answers"], races),
        _table(["Figure", "Value", "Target", ""], targets),
    )
    return "\n\n".join(filter(None, both))


def _number(value: float | None) -> str:
    return (
        ""
        if not value
        else f"{value:,.0f}"
        if value >= 100 or isinstance(value, int)
        else f"{value:#.3g}"
    )


def _table(header: list[str], rows: list[list[str]]) -> str:
    widths = [max(3, *map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = [header, ["-" * width for width in widths], *rows] if rows else []
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def plot(rows: list[Row], path: str) -> None:
    """Each program's median time by solution length, over the four-robot game boards."""
    import matplotlib

    matplotlib.use("svg")
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "ricochet"})
    from matplotlib import pyplot

    times: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        if row.set in ("game4", "fresh4", "fresh-long", "long", "hard") and "," not in row.program:
            for length, seconds in row.each:
                times[row.program][length].append(seconds)
    figure, axes = pyplot.subplots(figsize=(7.5, 4.2), layout="constrained")
    for (program, by_length), marker in zip(times.items(), "sod^v<>", strict=False):
        lengths = sorted(length for length in by_length if length > 1)
        medians = [1000 * median(by_length[length]) for length in lengths]
        axes.plot(lengths, medians, marker=marker, markersize=4, label=program)
    axes.set(yscale="log", xlabel="moves in the shortest solution", ylabel="median milliseconds")
    axes.yaxis.set_major_formatter("{x:,g}")
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, metadata={"Date": None, "Creator": None})
