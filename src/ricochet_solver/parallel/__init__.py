"""Work on several threads, processes or machines, with the answers in order."""
