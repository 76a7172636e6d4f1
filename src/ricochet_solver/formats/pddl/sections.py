"""The outline of a PDDL problem: its name, and the text of each section."""

from __future__ import annotations

from ...model.errors import PuzzleError, quote

_REQUIRED = ("objects", "init", "goal")
_OPTIONAL = ("domain", "requirements", "metric")


class Section:
    """What follows a keyword such as ``:init``, in lower case and without the closing bracket."""

    def __init__(self, text: str, line: int) -> None:
        self.text = text
        self.line = line

    def words(self) -> list[str]:
        """Its names and brackets."""
        return words_of(self.text)

    def error(self, cause: str, near: str = "") -> PuzzleError:
        """An error on the first line that has these words, or else on the section's first."""
        wanted = f" {' '.join(words_of(near))} "
        lines = enumerate(self.text.split("\n") if near else (), self.line)
        found = (line for line, text in lines if wanted in f" {' '.join(words_of(text))} ")
        return PuzzleError(cause, next(found, self.line))


def words_of(text: str) -> list[str]:
    """The names and brackets of a text."""
    return text.replace("(", " ( ").replace(")", " ) ").split()


def read_head(form: str, line: int) -> tuple[str, str]:
    """``problem`` or ``domain``, and its name."""
    words = words_of(form[:1000].partition(":")[0])
    match [word.lower() for word in words[:6]]:
        case ["(", "define", "(", "problem" | "domain" as kind, _, ")"]:
            return kind, words[4]
    start = " ".join(form[:200].split())
    raise PuzzleError(f"expected (define (problem NAME) ...), not {quote(start)}", line)


def read_sections(form: str, line: int) -> dict[str, Section]:
    """The sections of a problem whose brackets are known to balance."""
    first = line
    head, *parts = form.lower().removesuffix(")").split(":", 100)
    line += head.count("\n")
    opened = head.rstrip().endswith("(")
    sections: dict[str, Section] = {}
    for part in parts:
        if opened:  # else a requirement, such as :typing
            keyword = "".join(words_of(part[:40])[:1])
            if keyword in sections or keyword not in _REQUIRED + _OPTIONAL:
                cause = "comes twice" if keyword in sections else "is not part of this game"
                raise PuzzleError(f"the section {quote(':' + keyword)} {cause}", line)
            text = part.lstrip()[len(keyword) :].rstrip().removesuffix("(").rstrip()
            if keyword != "requirements" and not text.endswith(")"):
                raise PuzzleError(f"the section :{keyword} is not closed before the next", line)
            sections[keyword] = Section(text[:-1], line)
        line += part.count("\n")
        opened = part.rstrip().endswith("(")
    if "domain" in sections and "ricochet" not in sections["domain"].text:
        domain = quote(sections["domain"].text.strip())
        raise sections["domain"].error(f"the problem's domain is {domain}, not ricochet-robots")
    for keyword in _REQUIRED:
        if keyword not in sections:
            raise PuzzleError(f"the problem that starts here has no :{keyword} section", first)
    return sections
