"""The layout that keeps the code easy to extend."""

import ast
import sys
from graphlib import TopologicalSorter
from unittest import mock

import pytest
from support import ROOT, SAMPLE

from ricochet_solver import Puzzle, PuzzleError, dumps, parse
from ricochet_solver.formats.table import FORMATS, Format
from ricochet_solver.model.features import FEATURES, Feature, Holds

SOURCE = ROOT / "src"
MODULES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (SOURCE / "ricochet_solver").rglob("*.py")
}
TREES = {name: ast.parse(path.read_text(encoding="utf-8")) for name, path in MODULES.items()}


def imports_of(name, node):
    """The package's modules that this code imports, lazily or for types too; notebooks aside."""
    if getattr(node, "name", None) == "_repr_svg_":
        return
    if isinstance(node, ast.ImportFrom) and node.level:
        package = MODULES[name].relative_to(SOURCE).parts[: -node.level]
        base = ".".join([*package, *filter(None, [node.module])])
        for alias in node.names:
            yield f"{base}.{alias.name}" if f"{base}.{alias.name}" in MODULES else base
    for child in ast.iter_child_nodes(node):
        yield from imports_of(name, child)


def test_there_is_no_import_circle():
    graph = {name: set(imports_of(name, tree)) for name, tree in TREES.items()}
    order = list(TopologicalSorter(graph).static_order())
    assert order.index("ricochet_solver.model.board") < order.index("ricochet_solver.solver")


def test_nothing_imports_the_command_line_and_the_model_imports_nothing():
    for name, tree in TREES.items():
        part = name.split(".")[1:2]
        used = {module.split(".")[1] for module in imports_of(name, tree) if "." in module}
        assert "cli" not in used or part in (["cli"], ["__main__"]), name
        assert used <= {"model"} or part != ["model"], name


def test_only_the_model_touches_its_private_names():
    def attributes(tree):
        return [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]

    inside = [tree for name, tree in TREES.items() if ".model" in name]
    private = {node.attr for tree in inside for node in attributes(tree) if node.attr[0] == "_"}
    private = {name for name in private | {"_board", "_tiles"} if not name.endswith("__")}
    assert {"_targets", "_puzzle"} <= private
    for name, tree in TREES.items():
        foreign = [node for node in attributes(tree) if getattr(node.value, "id", "") != "self"]
        assert ".model" in name or private.isdisjoint(node.attr for node in foreign), name


def test_a_format_is_one_file_and_one_row(tmp_path, monkeypatch):
    guide = (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
    module, row = (block.partition("```")[0] for block in guide.split("```python\n")[1:3])
    (tmp_path / "corridor.py").write_text(module)
    monkeypatch.syspath_prepend(tmp_path)
    added = eval(f"{{{row}}}", {"Format": Format})
    *rows, last = FORMATS.items()
    with mock.patch.dict(FORMATS, [*rows, *added.items(), last], clear=True):
        check_corridor()
    del sys.modules["corridor"]


def check_corridor():
    puzzle = parse("A title\ncorridor 5 0 4")
    assert puzzle == Puzzle(5, 1, {"1": (0, 0)}, (0, 4), "1")
    assert dumps(puzzle, "corridor") == "corridor 5 0 4"
    with pytest.raises(PuzzleError, match="corridor format cannot hold the turn rule"):
        dumps(puzzle.replace(rule="turn"), "corridor")


def test_a_new_feature_is_refused_by_whatever_does_not_list_it(monkeypatch):
    monkeypatch.setitem(FEATURES, "ice", Feature(lambda puzzle: True, "ice"))
    assert Holds(FORMATS["json"].holds.names).first_lost(parse(SAMPLE)).words == "ice"
