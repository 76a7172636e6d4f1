"""The page, and its server. `api.answer` is all that the page asks of Python."""
