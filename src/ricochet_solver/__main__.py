"""Run the command as ``python -m ricochet_solver``."""

from .cli import script

script()
