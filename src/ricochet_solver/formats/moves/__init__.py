"""Moves to and from text: our own spelling, and what people type."""
