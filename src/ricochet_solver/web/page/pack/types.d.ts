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

/** Progress as it is stored. Nothing in it is believed before it has been replayed. */
type StoredProgress = { moves?: unknown; best?: unknown; hints?: unknown };
/** A level's record. `packs` has the progress of each pack that has started afresh, by its path. */
interface LevelRecord extends StoredProgress {
  version?: unknown;
  packs?: Record<string, StoredProgress & { forgotten?: StoredProgress }>;
}
