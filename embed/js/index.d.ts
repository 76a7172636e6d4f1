/** `[row, column]`, from 0 at the top left. */
export type Cell = readonly [row: number, column: number];
export type Direction = "up" | "right" | "down" | "left";
export type Rule = "plain" | "turn";

/** An object of ricochet-solver's `json` format, with walls rather than `tiles`. */
export interface Puzzle {
  /** From 1 to 128. The border is a wall. */
  width: number;
  height: number;
  /** Each robot's name and cell. There may be up to 32. */
  robots: Readonly<Record<string, Cell>>;
  /** A cell and its robot, which is `null` for any robot; or a name in `targets`. */
  target: { cell: Cell; robot: string | null } | string;
  /** Cells that no robot can enter. */
  blocks?: readonly Cell[] | null;
  /** A wall stops robots from both sides. */
  walls?: readonly (readonly [row: number, column: number, side: Direction])[] | null;
  /** The named robot passes straight through, and all others are turned. */
  diagonals?:
    | readonly (readonly [row: number, column: number, slant: "/" | "\\", robot: string | null])[]
    | null;
  /** The printed targets. A name's first word is its robot, or `vortex` for any robot. */
  targets?: Readonly<Record<string, Cell>> | null;
  /** Further targets: the cells where other robots have to end. */
  also?: Readonly<Record<string, Cell>> | null;
  /** The most moves allowed. */
  limit?: number | null;
  /** Under `"turn"`, the target's robot has to move along both axes. The default is `"plain"`. */
  rule?: Rule | null;
  /** `false` forbids sliding straight back. */
  rebound?: boolean | null;
  name?: string | null;
  meta?: unknown;
}

export interface Move {
  robot: string;
  direction: Direction;
  from: Cell;
  to: Cell;
}

export interface Options {
  /** In seconds. By default there is none. */
  timeout?: number | null;
  /** In bytes. The default is 1 GiB. */
  maxMemory?: number | null;
  /** Moves already made. They count for the rules and the limit; the result has the rest. */
  after?:
    | readonly (Move | Pick<Move, "robot" | "direction"> | readonly [string, Direction])[]
    | null;
}

export interface WorkerOptions extends Options {
  /** Aborting stops the search at once, and rejects the promise with the signal's reason. */
  signal?: AbortSignal | null;
}

interface Outcome {
  name: string | null;
  /** No solution is shorter. It is `null` if there is none at any length. */
  lower_bound: number | null;
  rule: Rule;
  engine: "packed" | "layered" | "groups";
  states: number;
  seconds: number;
  /** The command has the puzzle's place in its file here. */
  source: null;
  case: null;
}

/** If it gave up, `best` is the shortest solution that it found, of `upper_bound` moves. */
export type Result = Outcome &
  (
    | { status: "solved"; length: number; moves: Move[]; upper_bound: null; best: null }
    | { status: "no_solution"; length: null; moves: null; upper_bound: null; best: null }
    | {
        status: "gave_up";
        length: null;
        moves: null;
        upper_bound: number | null;
        best: Move[] | null;
      }
  );

/** Bad input is an `Error` that names the key. */
export interface Solver {
  /** Find a shortest solution, on this thread. */
  solve(puzzle: Puzzle, options?: Options): Result;
  /** The same in a worker, which takes its calls one after another. */
  solveInWorker(puzzle: Puzzle, options?: WorkerOptions): Promise<Result>;
}

/** Load the solver. `wasm` is the URL or the bytes of ricochet.wasm, if that has been moved. */
export function load(wasm?: string | URL | ArrayBuffer | ArrayBufferView): Promise<Solver>;
