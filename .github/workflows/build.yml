name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheels:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install "cibuildwheel~=4.4"
      - name: Build and test each wheel, as pyproject.toml says
        run: python -m cibuildwheel
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.system }}
          path: wheelhouse/*.whl

  tests-and-site:
    runs-on: ubuntu-24.04 # it has Chromium, Node.js and Cairo
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11" # .ci/oldest needs the oldest
      - uses: mamba-org/setup-micromamba@v2
      # A clone lacks other people's cases, and with CI set their tests would fail for that.
      - run: env -u CI .ci/run
      - run: python dev.py check wasm
      - run: python dev.py check embed
      - run: python dev.py site
      - run: env -u CI RICOCHET_SITE=online python dev.py test tests/web
      - uses: actions/upload-artifact@v4
        with:
          name: sdist
          path: dist/*.tar.gz
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: dist/site
      - uses: actions/upload-artifact@v4
        with:
          name: embed
          path: dist/embed
