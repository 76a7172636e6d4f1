"""Run the command as ``python -m ricochet_solver``."""

import sys

from .cli import main

sys.exit(main())
