"""An old import path, until gym/ has moved off it."""

from ..surveys import SECONDS_A_BYTE

__all__ = ["SECONDS_A_BYTE"]
