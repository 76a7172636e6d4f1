// The shapes that the modules share. web/positions.py makes Floor and Position.

type Cell = [row: number, column: number];
type Point = [x: number, y: number];
type Direction = "up" | "right" | "down" | "left";
type Move = [robot: string, direction: Direction];
type Rule = "plain" | "turn";
type Placed = { name: string; cell: Cell };
type Printed = Placed & { robot: string | null; style?: RobotStyle; shape?: string };
type Wall = [row: number, column: number, side: Direction];
type Diagonal = [row: number, column: number, slant: "/" | "\\", robot: string | null];
type RobotStyle = {
  robot?: string;
  name: string;
  letter: string;
  fill: string;
  line: string;
  light: boolean;
};

/** What never moves. */
interface Floor {
  name: string | null;
  width: number;
  height: number;
  blocks: Cell[];
  walls: Wall[];
  diagonals: Diagonal[];
  targets: Printed[];
  styles: RobotStyle[];
}

/** Always a whole, valid puzzle. It is replaced, and never changed in place. */
interface Position extends Floor {
  tiles: string[] | null;
  robots: Placed[];
  target: Cell;
  lead: string | null;
  also: Placed[];
  limit: number | null;
  rule: Rule;
  rebound: boolean;
  id: string | null;
  link: string;
}

type Stretch = { direction: Direction; from: Cell; to: Cell };
type Slide = { robot: string; end: Cell; stretches: Stretch[]; fault: string | null };
type Trail = { moves: Move[]; undone: Move[] };
type Entry = { name: string | null; link: string; note?: string | null };
type Answer = { status: "solved" | "no_solution" | "gave_up"; bound: number; moves: Move[] | null };
type SearchProgress = { bound: number; states: number };
type Catalogue = {
  version: string;
  tiles: Floor[][];
  read: string[];
  written: string[];
  readsPhotos: boolean;
  /** Whether the solver runs in this browser, as on the static site. */
  isInBrowser?: boolean;
};

/** What a photo shows. The position is whole, so some of it may not have been seen. */
interface Seen {
  /** A JPEG of just the cells, in base64. */
  straightened: string;
  position: Position;
  /** The robots that were seen, and those of them that are in doubt. */
  robots: string[];
  unsure: string[];
  hasTarget: boolean;
  isChipUnsure: boolean;
}
/** `describe_reading` in web/api.py makes it. Points are in pixels of the upright picture. */
type Reading = { size: Point; corners: Point[] } & (
  | { refusal: string }
  | ({ refusal: null } & Seen)
);
/** What the command was given. `changes` are its options, and `file` is in base64. */
type Given = {
  run: string;
  puzzles: Entry[];
  /** The option `--rule`. */
  rule?: Rule | null;
  /** A first deal that is ready before the solver is. */
  deal?: Position;
  photo?: { file: string; changes: Props; reading: Reading };
};

type Player = { name: string; score: number };
type Bid = { player: string; moves: number; failed: boolean };
interface Night {
  phase: "setup" | "between" | "bidding" | "showing";
  players: Player[];
  /** The chips drawn so far. The last is in play. */
  chips: { name: string; winner: string | null }[];
  /** In the order in which they are shown. */
  bids: Bid[];
  /** When the minute ends, in milliseconds since 1970. */
  deadline: number | null;
  trail: Trail;
  news: string;
}

/** What the browser keeps. Later releases must read this: add keys, and change none. */
interface Kept {
  view: string;
  /** Names the run of the command that was seen last. */
  run: string;
  /** That command's `--rule`, until the player chooses another. */
  commandRule: Rule | null;
  recent: Entry[];
  settings: {
    theme: string;
    allTargets: boolean;
    atOnce: boolean;
    ahead: boolean;
    allSides: boolean;
    /** The rule that the player last chose. New games get it. */
    rule: Rule;
  };
  trail: Trail;
  hint: { level: number; moves: Move[] } | null;
  solution: { moves: Move[]; step: number } | null;
  night: Night;
  earlierNights: { link: string; night: Night }[];
}

type Props = Record<string, unknown>;
type Vnode = { tag: string; props: Props; children: (Vnode | string)[] };
type Child = Vnode | string | number | false | null | undefined | Child[];

/** What a view wants on the board. */
interface Scene {
  /** The moves that have been made. */
  made: Slide[];
  /** The moves to draw, and the one of them that stands out. */
  drawn?: Slide[];
  current?: number;
  selected?: string;
  /** The moves that a tap would make. */
  offered?: Slide[];
  allTargets?: boolean;
  /** The board is not the main thing, so a phone may show it small. */
  small?: boolean;
  over?: Child;
}

/** A tab. Points are in cells from the board's top left corner. */
interface View {
  name: string;
  label: string;
  scene(): Scene;
  panel(): Child;
  /** Runs when it comes into view, and whenever the position changes while it is. */
  enter?(): void;
  leave?(): void;
  /** Handles a key, and says whether it did. */
  key?(event: KeyboardEvent): boolean;
  tap?(at: Point): void;
  drag?(from: Point, to: Point): void;
}
