"""Bytes to lines, for every format."""
