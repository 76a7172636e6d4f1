from ._core import Searcher as Searcher
from ._core import Surveyor as Surveyor
from ._core import TaskQueue as TaskQueue
from ._core import has_avx2 as has_avx2
from ._core import slide_rows as slide_rows
