"""Drawings of puzzles and their moves. Nothing here searches.

scene.py describes what a drawing shows. terminal.py paints a scene on the character grid of
canvas.py, and svg.py paints it with shapes.py and arrows.py.
"""
