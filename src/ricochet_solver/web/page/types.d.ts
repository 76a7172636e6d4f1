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
  /** What is written on it: a letter, or a number of two digits. */
  symbol: string;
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
/** `moves` is a shortest solution, and `best` the best that a search found before it gave up. */
type Answer = {
  status: "solved" | "no_solution" | "gave_up";
  bound: number;
  moves: Move[] | null;
  best: Move[] | null;
};
/** A solution. One that is not proven shortest has the lower bound. */
type Found = { moves: Move[]; bound?: number };
type SearchProgress = { bound: number; states: number; isWaiting?: boolean };
type Catalogue = {
  version: string;
  tiles: Floor[][];
  read: string[];
  written: string[];
  readsPhotos: boolean;
  /** A name for each robot that a board can take. */
  robots: string[];
  most: { side: number; limit: number };
  /** Whether the solver runs in this browser, as on the static site. */
  isInBrowser?: boolean;
};

/** The cells that a robot may be on. One that was not found has none. */
type Doubt = { robot: string; cells: Cell[]; mayBeAbsent: boolean };
/** What a photo shows. The position is whole, so some of it may not have been seen. */
interface Seen {
  /** A JPEG of just the cells, in base64. */
  straightened: string;
  position: Position;
  /** The robots of the likeliest reading. */
  robots: string[];
  doubts: Doubt[];
  hasTarget: boolean;
  /** If the chip is in doubt, the targets that it may show. */
  chips: string[];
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
  /** The game's position, once it has started. */
  link: string | null;
  /** The position that the last round began on. */
  round: string | null;
  players: Player[];
  /** Whether the game goes on past the rulebook's number of chips. */
  playsAll: boolean;
  /** The chip of each round so far. The last is in play, and one without a winner may come again. */
  chips: { name: string; winner: string | null }[];
  /** In the order in which they are shown. */
  bids: Bid[];
  /** When the minute ends, in milliseconds since 1970. */
  deadline: number | null;
  trail: Trail;
  news: string;
}

/** A change under Board in a game night: the robots that it placed, or how far it turned the board. */
type BoardEdit = { placed?: string[]; quarters?: number; endsRound?: boolean };
/** A step of a game night, with the night before it and the chips that it gave. */
interface NightStep {
  label: string;
  night: Night;
  gains: Player[];
  edit?: BoardEdit;
  /** The step before this edit has been taken back, so its `night` is out of date. */
  isFinal?: boolean;
}

/** What has been played and revealed on one position. */
interface Attempt {
  trail: Trail;
  hint: (Found & { level: number }) | null;
  solution: (Found & { step: number }) | null;
}

/** What the browser keeps, with the attempt in hand. A change of shape needs app/migration.js. */
interface Kept extends Attempt {
  view: string;
  /** This tab's positions, for Undo and Redo. */
  earlier: { link: string; isEdit: boolean }[];
  later: Kept["earlier"];
  /** Names the run of the command that was seen last. */
  run: string;
  /** That command's `--rule`, until the player chooses another. */
  commandRule: Rule | null;
  recent: Entry[];
  attempts: (Attempt & { link: string })[];
  settings: {
    theme: string;
    allTargets: boolean;
    atOnce: boolean;
    ahead: boolean;
    allSides: boolean;
    /** The rule that the player last chose. New games get it. */
    rule: Rule;
  };
  night: Night;
  earlierNights: NightStep[];
  /** What was taken back: the `steps` that it took off, of which `left` are still on as edits. */
  laterNights: (NightStep & { steps: NightStep[]; left: number })[];
}
type TabState = Pick<Kept, "view" | "earlier" | "later"> & Entry & { isAtNight: boolean };
type Stored = Kept & TabState & { version: number };

type Offer = { label: string; act(): unknown };
interface Page {
  position: Position;
  catalogue: Catalogue;
  given: Entry[];
  notice: string;
  offer?: Offer;
  /** Lasting messages, by their causes. */
  conditions: Map<string, { text: string; isDismissed?: boolean }>;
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
  /** The cell that a zoomed board keeps in view, if not the chosen robot's. */
  focus?: Cell;
  takesDoubleTaps?: boolean;
  over?: Child;
}

/** A tab. Points are in cells from the board's top left corner. */
interface View {
  name: string;
  label: string;
  scene(): Scene;
  panel(): Child;
  /** Names what the panel shows. When that changes, the panel is scrolled to its top. */
  part?(): string;
  /** Runs when it comes into view, and whenever the position changes while it is. */
  enter?(): void;
  leave?(): void;
  /** Handles a key, and says whether it did. */
  key?(event: KeyboardEvent): boolean;
  /** `reach` is how many cells a finger may miss by. */
  tap?(at: Point, reach: number): void;
  drag?(from: Point, to: Point, reach: number): void;
}
