"""Tasks in, steps out: the choice of engine, budgets, and the Python fallback."""
