"""A plugin for `python dev.py check wasm`: a test that asks for what Pyodide lacks is skipped."""

import pytest

LACKS = {
    "No module named 'numpy'": "Pyodide's npm package has no NumPy",
    "can't start new thread": "Pyodide has no threads",
    "emscripten does not support processes": "Pyodide has no processes",
    "has no attribute 'setitimer'": "Pyodide has no timer signal",
}


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    except Exception as error:
        for words, reason in LACKS.items():
            if words in str(error):
                pytest.skip(reason)
        raise
