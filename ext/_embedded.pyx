"""The engines behind a C interface. tools/embed.py builds this without Python."""

include "engines.pxi"
include "api/embedded.pxi"
