"""The import rules that keep the solver thin, and the features on top of it."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest
from support import ROOT, SAMPLE

from ricochet_solver import PuzzleError, parse
from ricochet_solver.model.features import FEATURES, Feature, Supports

PACKAGE = ROOT / "src" / "ricochet_solver"
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}
TREES = {name: ast.parse(path.read_text(encoding="utf-8")) for name, path in MODULES.items()}
COMMAND = {"cli", "cli.arguments", "cli.inputs", "cli.output", "cli.settings", "cli.solve"}
# What each layer of the solver may import, beside itself.
LAYERS = {
    "model": set(),
    "engines": {"model"},
    "formats": {"model"},
    "solve": {"model", "engines", "formats"},
}
# Where a user asks the solver for a feature. Each import is inside the function that serves it.
ON_REQUEST = {
    ("model.puzzle", "render.svg"),  # A notebook draws a puzzle.
    ("model.result", "render.svg"),
    ("cli.settings", "batch.dask"),  # --scheduler
    ("cli.solve", "batch"),  # The input has a second puzzle.
    ("cli.solve", "cli.draw"),  # --show
    ("cli.solve", "cli.doubts"),  # The input is a photo with doubts.
}


def imports_of(name, node, in_functions=True):
    """The package's modules that this code imports, for types too."""
    if isinstance(node, ast.ImportFrom) and node.level:
        package = ("", *MODULES[name].relative_to(PACKAGE).parts)[1 : -node.level]
        base = [*package, *filter(None, [node.module])]
        for alias in node.names:
            inner = ".".join([*base, alias.name])
            if inner in MODULES or base:
                yield inner if inner in MODULES else ".".join(base)
    if in_functions or not isinstance(node, ast.FunctionDef):
        for child in ast.iter_child_nodes(node):
            yield from imports_of(name, child, in_functions)


def is_solver(name):
    return name.split(".")[0] in LAYERS or name in COMMAND or name == "cli.windows"


def test_the_solver_imports_a_feature_only_on_request():
    def features(in_functions):
        return {
            (name, used)
            for name in filter(is_solver, TREES)
            for used in imports_of(name, TREES[name], in_functions)
            if not is_solver(used)
        }

    assert (features(False), features(True)) == (set(), ON_REQUEST)


def test_each_layer_imports_only_those_below_it():
    for name, tree in TREES.items():
        layer = name.split(".")[0]
        used = {it.split(".")[0] for it in imports_of(name, tree) if (name, it) not in ON_REQUEST}
        assert used - {layer} <= LAYERS.get(layer, used), name
        assert "cli" not in used or layer in ("cli", "__main__"), name


def test_there_is_no_import_circle():
    graph = {
        name: {used for used in imports_of(name, tree) if (name, used) not in ON_REQUEST}
        for name, tree in TREES.items()
    }
    order = list(TopologicalSorter(graph).static_order())
    assert order.index("model.board") < order.index("solve") < order.index("cli.solve")


def test_a_contest_case_imports_the_solver_alone():
    code = "import sys; from ricochet_solver.cli import main; main([]); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", code], input=SAMPLE, text=True, capture_output=True
    )
    answer, *modules = done.stdout.split()
    ours = [name.partition(".")[2] for name in modules if name.startswith("ricochet_solver.")]
    assert (answer, [name for name in ours if not is_solver(name)]) == ("6", [])
    assert {"argparse", "numpy", "tqdm", "unicodedata"}.isdisjoint(modules)


def test_only_the_model_touches_its_private_names():
    def attributes(tree):
        return [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]

    inside = [tree for name, tree in TREES.items() if name.startswith("model")]
    private = {node.attr for tree in inside for node in attributes(tree) if node.attr[0] == "_"}
    private = {name for name in private | {"_tiles"} if not name.endswith("__")}
    assert {"_targets", "_puzzle"} <= private
    for name, tree in TREES.items():
        foreign = [node for node in attributes(tree) if getattr(node.value, "id", "") != "self"]
        assert name.startswith("model") or private.isdisjoint(node.attr for node in foreign), name


def test_a_new_feature_is_refused_by_whatever_does_not_list_it(monkeypatch):
    known = " ".join(FEATURES)
    monkeypatch.setitem(FEATURES, "ice", Feature(lambda puzzle: True, "ice"))
    with pytest.raises(PuzzleError, match="the tool does not take ice"):
        Supports(known).check(parse(SAMPLE), "the tool")
