name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  linux:
    # The wheel needs the glibc that it was built on, so an older one serves more users.
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/release
      - uses: actions/upload-artifact@v4
        with:
          name: linux
          path: target/dist/

  wheel:
    strategy:
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip wheel --no-deps --wheel-dir target/dist .
      - run: pip install target/dist/*.whl
      - name: Run it outside the checkout
        working-directory: ${{ runner.temp }}
        run: |
          python -c 'import matelane; assert matelane.analyse("startpos")["legal_moves"].to_pylist() == [20]'
          matelane verify checkmate -- matelane
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: target/dist/

  draft:
    needs: [linux, wheel]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --verify-tag dist/*
        env:
          GH_TOKEN: ${{ github.token }}
