"""The npm package, as `npm pack` makes it and an empty project installs it."""

import json
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from embed_support import (
    EMBED,
    HERE,
    SETS,
    check_random,
    check_stored,
    crowd,
    is_built,
    is_long,
    random_searches,
    run,
    stored_searches,
)
from playwright.sync_api import expect, sync_playwright
from support import CASES, ENDLESS, ROOT, SAMPLE, ricochet

import ricochet_solver
from ricochet_solver import PuzzleError, dumps, parse, solve
from ricochet_solver.formats.results import MOVE_KEYS
from tools.environment import call, from_npm, tool
from tools.wasm import emscripten

pytestmark = is_built
FLAGS = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu"]
DEMO = {
    "width": 5,
    "height": 4,
    "blocks": [[1, 3]],
    "walls": [[0, 2, "right"]],
    "robots": {"red": [3, 3], "silver": [0, 1], "2": [2, 2]},
    "target": {"cell": [1, 0], "robot": "red"},
}
SOLVE_ALL = """(solver, calls) => calls.map((call) => {
  try { return solver.solve(...call); } catch (error) { return error.message; }
})"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    (folder / "package.json").write_text('{"type": "module"}')
    archive = run("npm", "pack", "--silent", EMBED / "js", cwd=folder).strip()
    run("npm", "install", "--silent", "--offline", "--no-audit", f"./{archive}", cwd=folder)
    (folder / "js").symlink_to("node_modules/ricochet-solver")  # where the example looks for it
    shutil.copytree(EMBED / "examples", folder / "examples")
    return folder


@pytest.fixture(scope="module")
def node(project):
    """Call a JavaScript function with a solver and a value. Node.js has to end by itself."""

    def evaluate(function, value=None):
        script = f"""import {{ load }} from "ricochet-solver";
            import {{ readFileSync }} from "node:fs";
            const value = JSON.parse(readFileSync(0));
            console.log(JSON.stringify(await ({function})(await load(), value)));"""
        command = "node", "--input-type=module", "--eval", script
        return json.loads(run(*command, stdin=json.dumps(value), cwd=project, timeout=600))

    return evaluate


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)


@contextmanager
def visiting(browser, folder, path):
    handler = partial(QuietHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host, browser.new_page() as page:
        threading.Thread(target=host.serve_forever, args=[0.02], daemon=True).start()
        page.goto(f"http://127.0.0.1:{host.server_port}/{path}")
        yield page
        host.shutdown()


@pytest.fixture(scope="module")
def page(browser, project):
    with visiting(browser, project, "examples/hint.html") as opened:
        yield opened


@pytest.fixture(params=["node", "chromium"])
def anywhere(request):
    if request.param == "node":
        return request.getfixturevalue("node")

    def evaluate(function, value=None):
        script = f"""async (text) => {{
            const {{ load }} = await import("ricochet-solver");
            return JSON.stringify(await ({function})(await load(), JSON.parse(text)));
        }}"""
        return json.loads(request.getfixturevalue("page").evaluate(script, json.dumps(value)))

    return evaluate


def as_json(puzzle):
    return json.loads(dumps(puzzle))


def as_calls(searches):
    return [
        (
            as_json(puzzle),
            {"after": [dict(zip(MOVE_KEYS, it, strict=True)) for it in after], "maxMemory": memory},
        )
        for puzzle, after, memory in searches
    ]


@pytest.mark.parametrize("name", SETS)
def test_the_stored_answers_hold(anywhere, name):
    lines = (CASES / "boards" / f"{name}.jsonl").read_text().splitlines()
    check_stored(name, anywhere(SOLVE_ALL, [[json.loads(line)] for line in lines]))


def test_random_searches_end_as_in_python(anywhere):
    check_random(anywhere(SOLVE_ALL, as_calls(random_searches())))


def test_the_result_is_that_of_the_command(node):
    puzzle = as_json(parse(SAMPLE)) | {"name": "sample"}
    expected = json.loads(ricochet("solve", "--json", stdin=json.dumps(puzzle))[1])
    (result,) = node(SOLVE_ALL, [[puzzle]])
    assert result | {"seconds": 0} == expected | {"seconds": 0, "source": None, "case": None}


SPELLINGS = [
    {"width": "5", "limit": "9", "blocks": [["1", 3.0]], "walls": [[0, 2, " Right"]]},
    dict.fromkeys(["blocks", "walls", "tiles", "diagonals", "targets", "also", "limit", "rule"]),
    {"rule": "TURN", "rebound": "false", "meta": {"ice": True}, "name": "</script>"},
    {"target": {"cell": [0, 0], "robot": "Black"}},
    {"target": {"cell": [3, 0], "robot": 2}},
    {"target": "Red-Star", "targets": {"red star 1": [1, 0], "vortex": [2, 0]}},
    {"target": "vortex", "targets": {"red star": [1, 0], "Vortex": [2, 0]}},
    {"also": {"BLACK": [0, 0]}, "limit": 0},
    {"also": {"BLACK": [0, 0]}},
    *({"diagonals": [[3, 1, "\\", name]]} for name in ("RED", "green", None, 2)),
    {"robots": {"__proto__": [0, 0], "red": [3, 3]}, "also": {"__proto__": [3, 0]}},
]


def test_what_the_json_format_accepts_means_the_same(node):
    puzzles = [DEMO | change for change in SPELLINGS]
    expected = [solve(parse(json.dumps(puzzle))) for puzzle in puzzles]
    results = node(SOLVE_ALL, [[puzzle] for puzzle in puzzles])
    keys = "name", "status", "length", "lower_bound", "rule"
    assert [[it[key] for key in keys] for it in results] == [
        [getattr(it, key) for key in keys] for it in expected
    ]


BAD_PUZZLES = [
    ({"wall": []}, 'unknown key "wall"'),
    ({"width": 129}, "width is 129"),
    ({"width": 2**32 + 5}, "width must be"),
    ({"height": 3.5}, "height must be a whole number, not 3.5"),
    ({"height": True}, "height must be"),
    ({"limit": -1}, "limit is -1"),
    ({"limit": ""}, "limit must be"),
    ({"rule": "rulebook"}, "rule must be plain or turn"),
    ({"rebound": 0}, "rebound must be true or false"),
    ({"name": 3}, "name must be text"),
    ({"blocks": [[1, 3], [4, 0]]}, "blocks[1]: [4, 0] is off the board"),
    ({"blocks": {}}, "blocks must be a list"),
    ({"walls": [[0, 0, "north"]]}, "walls[0]: the side must be"),
    ({"walls": [[0, 0]]}, "walls[0] must be [row, column, side]"),
    ({"diagonals": [[1, 3, "/", None]]}, "diagonals[0]: [1, 3] is on a block"),
    ({"diagonals": [[1, 1, "|", None]]}, "diagonals[0]: the slant"),
    ({"diagonals": [[1, 1, "/", None], [1, 1, "/", "red"]]}, "diagonals: there are two on [1, 1]"),
    ({"robots": {"red": [1, 3]}}, 'robots["red"]: [1, 3] is on a block'),
    ({"robots": {"red": [0, 0], "b": [0, 0]}}, 'robots["red"] and robots["b"] are both on [0, 0]'),
    ({"robots": [[0, 0]]}, "robots must be an object"),
    ({"width": 40, "robots": {"red": [3, 3]} | {str(i): [0, i] for i in range(32)}}, "are 33"),
    ({"target": {"cell": [1, 0]}}, 'target: the key "robot"'),
    ({"target": {"cell": [1, 0], "robot": "pink"}}, 'target: "pink" is not one of the robots'),
    ({"target": {"cell": [1, 0], "robot": "red", "turn": True}}, 'target: unknown key "turn"'),
    ({"target": {"cell": [0, 5], "robot": None}}, "target: [0, 5] is off the board"),
    ({"target": "red star"}, 'target: "red star"'),
    ({"also": {"red": [0, 0]}}, 'also: robots["red"] has its target already'),
    ({"also": {"silver": [1, 0]}}, "cannot both end on [1, 0]"),
    ({"also": {"silver": [9, 0]}}, 'also["silver"]: [9, 0] is off the board'),
    ({"tiles": ["1A", "4B", "3B", "2B"]}, "tiles"),
]
RED_LEFT = {"robot": "red", "direction": "left", "from": [3, 3], "to": [3, 0]}
BAD_CALLS = [
    (DEMO, {"max_memory": 1}, 'options: unknown key "max_memory"'),
    (DEMO, {"signal": {}}, 'options: unknown key "signal"'),
    (DEMO, {"maxMemory": 0}, "maxMemory must be"),
    (DEMO, {"timeout": -1}, "timeout must be"),
    (DEMO, {"after": "red up"}, "after must be a list"),
    (DEMO, {"after": [["red", "down"]]}, 'after[0]: robots["red"] has no move that way'),
    (DEMO, {"after": [RED_LEFT | {"to": [3, 1]}]}, "would slide from [3, 3] to [3, 0]"),
    (DEMO, {"after": [RED_LEFT | {"from": [0, 0], "to": [0, 0]}]}, "after[0]: a move cannot"),
    (DEMO | {"rebound": False}, {"after": [RED_LEFT, ["red", "right"]]}, "after[1]: robots"),
    (as_json(crowd(rebound=False)), {}, "rebound: the rule against rebounds takes up to 8 robots"),
    (json.dumps(DEMO), {}, "the puzzle must be an object"),
]


def test_bad_input_throws_an_error_that_names_the_key(node):
    for change, _ in BAD_PUZZLES:
        with pytest.raises(PuzzleError):
            parse(json.dumps(DEMO | change))
    calls = [(DEMO | change, {}, words) for change, words in BAD_PUZZLES] + BAD_CALLS
    messages = node(SOLVE_ALL, [call[:2] for call in calls])
    assert [it for it, call in zip(messages, calls, strict=True) if call[2] not in it] == []


def test_a_map_or_a_gap_in_a_list_is_refused_rather_than_skipped(node):
    calls = """[[{ ...puzzle, also: new Map([["silver", [0, 0]]]) }],
                [{ ...puzzle, walls: Array(1) }], [{ ...puzzle, limit: NaN }]]"""
    assert node(f"(solver, puzzle) => ({SOLVE_ALL})(solver, {calls})", DEMO) == [
        "also must be an object, not <Map>",
        "walls[0] is missing",
        "limit must be a whole number, not NaN",
    ]


def test_running_out_of_time_is_giving_up(anywhere):
    results = anywhere(SOLVE_ALL, [(as_json(ENDLESS), {"timeout": it}) for it in (0, 0.05)])
    assert [(it["status"], it["lower_bound"] > 0) for it in results] == [("gave_up", True)] * 2


def test_a_worker_can_be_aborted_and_goes_on_with_the_other_calls(anywhere):
    script = """async (solver, [easy, endless]) => {
      const [running, waiting] = [new AbortController(), new AbortController()];
      const after = [["red", "left"]];
      const calls = [
        solver.solveInWorker(easy),
        solver.solveInWorker(endless, { signal: running.signal }),
        solver.solveInWorker(endless, { signal: waiting.signal }),
        solver.solveInWorker(endless, { signal: running.signal }),
        solver.solveInWorker(easy, { signal: AbortSignal.abort() }),
        solver.solveInWorker({ ...easy, width: 0 }),
        solver.solveInWorker(easy, { after }),
      ].map((call) => call.then((result) => result.length, (error) => error.name ?? error));
      after.pop();
      await calls[0];
      await new Promise((resolve) => setTimeout(resolve, 50));
      waiting.abort("no longer wanted");
      await calls[2];
      running.abort();
      return Promise.all(calls);
    }"""
    demo = parse(json.dumps(DEMO))
    lengths = [solve(demo, after=after).length for after in ((), "red left")]
    assert lengths[0] != lengths[1]
    assert anywhere(script, [DEMO, as_json(ENDLESS)]) == [
        lengths[0],
        *("AbortError", "no longer wanted", "AbortError", "AbortError", "Error"),
        lengths[1],
    ]


def test_a_worker_of_the_games_own_can_load_it(page, project):
    script = 'import { load } from "./js/index.js"; load().then((it) => postMessage(it.solve(%s)));'
    (project / "own.js").write_text(script % json.dumps(DEMO))
    result = page.evaluate("""() => new Promise((resolve, reject) => Object.assign(
      new Worker("../own.js", { type: "module" }),
      { onmessage: (event) => resolve(event.data), onerror: reject }))""")
    assert result["length"] == solve(parse(json.dumps(DEMO))).length


def test_the_example_gives_hints_until_the_puzzle_is_solved(page):
    assert len((EMBED / "examples" / "hint.html").read_text().splitlines()) < 60
    for words in [*(f", and {more} more" for more in range(5, -1, -1)), "solved"]:
        page.get_by_role("button", name="Hint").click()
        expect(page.get_by_role("status")).to_contain_text(words, timeout=60_000)
    assert page.locator("#board").inner_text().splitlines()[3][1] == "🔴"


def test_the_example_in_the_docs_runs(project):
    text = (ROOT / "docs" / "embedding.md").read_text()
    (project / "docs.js").write_text(text.split("```js")[1].split("```")[0])
    assert run("node", "docs.js", cwd=project) == "1 3\n"


def test_the_package_is_small_and_whole(project):
    folder = project / "js"
    package = json.loads((folder / "package.json").read_text())
    assert (package["version"], package.get("dependencies")) == (ricochet_solver.__version__, None)
    assert (folder / "LICENSE").read_text() == (ROOT / "LICENSE").read_text()
    assert (folder / "ricochet.wasm").stat().st_size < 400_000


@pytest.mark.parametrize("module", ["nodenext", "preserve"])
def test_the_types_compile_under_strict(project, module):
    shutil.copy(HERE / "game.ts", project)
    tsc = ROOT / "node_modules" / ".bin" / "tsc"
    run(
        tsc,
        "--strict",
        "--noEmit",
        "--target",
        "es2022",
        "--module",
        module,
        "game.ts",
        cwd=project,
    )


@is_long
def test_webassembly_has_the_same_vector_operations(tmp_path):
    source, program = ROOT / "tests" / "engines" / "spellings.c", tmp_path / "spellings.js"
    call(tool("emcc", emscripten()), "-msimd128", f"-I{ROOT / 'ext'}", source, "-o", program)
    assert run("node", program) == ""


@is_long
def test_a_game_that_vite_has_bundled_finds_the_module_and_the_worker(project, browser):
    shutil.copy(HERE / "game.ts", project)
    (project / "index.html").write_text('<body><script type="module" src="game.ts"></script>')
    run(from_npm("vite", "vite@7") / ".bin" / "vite", "build", "--base=./", cwd=project)
    with visiting(browser, project, "dist/") as game:
        expect(game.locator("body")).to_have_text("2 right", timeout=60_000)


@is_long
def test_a_full_heap_is_giving_up_and_is_handed_back(node):
    script = """async (solver, [easy, endless]) => {
      const result = solver.solve(endless, { maxMemory: Infinity });
      const peak = process.memoryUsage.rss();
      for (let i = 0; i < 100 && process.memoryUsage.rss() > peak / 4; i++) {
        Array.from({ length: 1e6 }, () => ({})); // Garbage brings on a collection.
        await new Promise((resolve) => setTimeout(resolve, 20));
      }
      return [result.status, peak / process.memoryUsage.rss() > 4, solver.solve(easy).status];
    }"""
    endless = as_json(ENDLESS.replace(rebound=False))  # The A* search fills memory the fastest.
    assert node(script, [DEMO, endless]) == ["gave_up", True, "solved"]


@is_long
def test_100_000_solves_do_not_grow_the_memory(node):
    script = """(solver, calls) => Array.from({ length: 20 }, () => {
      for (let i = 0; i < 5000; i++) solver.solve(...calls[i % calls.length]);
      return process.memoryUsage().rss >> 20;
    })"""
    sizes = node(script, as_calls(stored_searches("rules")[:100]))
    print(f"{sizes} MiB after each 5,000")
    assert max(sizes[10:]) - max(sizes[:10]) < 8
