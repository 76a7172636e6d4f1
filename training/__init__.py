"""Train the photo reader's network on drawn scenes: `python dev.py train`."""
