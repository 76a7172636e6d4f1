"""The compiled engines, for any processor."""

include "core.pxi"
