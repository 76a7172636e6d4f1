"""The core's vector operations have a spelling for each kind of compiler, and all must agree."""

import os
import shutil
import subprocess

import pytest
from support import ROOT
from tuning import builds

COMPILER = shutil.which(os.environ.get("CC", "cc"))
SPELLINGS = {"vectors": [], "plain C": ["-DPLAIN_C"], "AVX2": ["-mavx2", "-mbmi", "-mbmi2"]}


@pytest.mark.skipif(COMPILER is None, reason="needs GCC or Clang")
@pytest.mark.parametrize("spelling", list(SPELLINGS)[: 1 + len(builds())])
def test_each_operation_does_what_its_definition_says(spelling, tmp_path):
    source, program = ROOT / "tests" / "engines" / "spellings.c", tmp_path / "spellings"
    flags = ["-O1", f"-I{ROOT / 'ext'}", *SPELLINGS[spelling]]
    subprocess.run([COMPILER, *flags, source, "-o", program], check=True)
    done = subprocess.run([program], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
