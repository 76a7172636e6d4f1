// A game in TypeScript, for the tests of the package's types and of a bundler.

import { load, type Move, type Puzzle } from "ricochet-solver";

const puzzle: Puzzle = {
  width: 3,
  height: 2,
  walls: [[0, 0, "down"]],
  robots: { red: [0, 0] },
  target: { cell: [1, 2], robot: null },
};

load().then(async (solver) => {
  const par = solver.solve(puzzle, { timeout: 2, maxMemory: 1 << 28 });
  const hint = await solver.solveInWorker(puzzle, { signal: AbortSignal.timeout(60_000) });
  const moves: Move[] = hint.status === "solved" ? hint.moves : (hint.best ?? []);
  solver.solve(puzzle, { after: moves });
  document.body.textContent = `${par.length} ${moves[0]?.direction}`;
  // @ts-expect-error: there are moves only if it is solved.
  return hint.moves.length;
});
