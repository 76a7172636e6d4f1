"""Running the checkout's own programs."""

from pathlib import Path

from .environment import call, set_up, tool


def run(*arguments: str) -> None:
    set_up(build="auto")
    call(tool("ricochet"), *arguments, cwd=Path.cwd())


def bench(*arguments: str) -> None:
    set_up("bench")
    call(tool("python"), "-m", "benchmarks", *arguments)


def train(*arguments: str) -> None:
    set_up("train")
    call(tool("python"), "-m", "training", *arguments)


def crosscheck(*arguments: str) -> None:
    set_up()
    call(tool("python"), "-m", "benchmarks.crosscheck", *arguments)
