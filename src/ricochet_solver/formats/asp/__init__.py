"""ASP facts and plans."""

from __future__ import annotations

from ..lazy import imported_on_call

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..source.opening import Opening

COMMENT = "%"
_FACTS = ("dim", "barrier", "pos", "initial_pos", "target", "available_target", "length")
_DIRECTIVES = ("#const", "#show", "#program", "#include", "#external", "#script", "#minimize")

read = imported_on_call(f"{__name__}.problem", "read")
write = imported_on_call(f"{__name__}.problem", "write")


def recognises(opening: Opening) -> bool:
    """Whether a line starts a block comment, a directive, a fact or a rule."""
    text = opening.text
    if text.startswith(("%*", ":~")):
        return True
    if text[0] == "#":
        return text.startswith(_DIRECTIVES) and ("." in text or text[1] in "sc")
    if text[0].isupper() or text[0] in "%;/|[\"'" or '"' in text.partition("(")[0]:
        return False
    head, bracket, _ = text.partition("(")
    if bracket and head.rstrip() in _FACTS:
        return True
    if ":-" in text:
        return not any(other in text for other in (":-)", ":--"))
    if bracket and head[-1:].isalnum() and head.islower() and "#" not in head:
        return "." in text.rpartition(")")[2] or text.count("(") > text.count(")") or "{" in head
    return "}" in text and text.endswith(".")
