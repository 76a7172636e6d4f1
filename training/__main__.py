"""Draw scenes, train the photo reader's network on them, and write its weights."""

import argparse
import time
from multiprocessing import Pool
from pathlib import Path

import cv2
import numpy as np

from .fitting import fit, save
from .scenes import example

WEIGHTS = Path(__file__).parents[1] / "src/ricochet_solver/photo/weights.npz"


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser("python dev.py train", description=__doc__)
    parser.add_argument("--scenes", type=int, default=12000, help="each takes 1.3 MB of memory")
    parser.add_argument("--steps", type=int, default=30000, help="each learns from four scenes")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    arguments, start = parser.parse_args(), time.monotonic()
    with Pool(initializer=cv2.setNumThreads, initargs=[1]) as pool:
        examples = list(pool.imap(example, range(arguments.scenes), 8))
    print(f"drew {len(examples)} scenes in {time.monotonic() - start:.0f} s", flush=True)
    save(fit(examples, arguments.steps, np.random.default_rng(0)), arguments.output)


if __name__ == "__main__":
    main()
