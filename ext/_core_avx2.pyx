"""The compiled engines again, built with AVX2. Import it only if `_core.has_avx2()`."""

include "core.pxi"
