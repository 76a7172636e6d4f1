/** web/pack.py makes it. Its position has no link, and only the printed targets in play. */
interface Level extends Answer {
  key: string;
  /** The key of the same level under the plain rule, if that has the same solutions. */
  plainKey: string | null;
  position: Position;
  /** From 1. */
  number: number;
}

/** What a player has done on one level. */
interface Progress {
  trail: Trail;
  /** The shortest solution so far. */
  best: Move[] | null;
  /** The first hint names the robots, and each further one a move. */
  hints: number;
}
