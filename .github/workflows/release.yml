# A tag such as v0.1.0 makes a draft release, with a wheel and a bare binary for each system.
name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Linking with zig lowers the glibc that it needs to 2.17.
          - { os: ubuntu-24.04, name: linux-x86_64, options: --zig --compatibility manylinux2014 }
          - { os: macos-latest, name: macos, options: --target universal2-apple-darwin }
          # With the C runtime linked in, it needs no redistributable.
          - { os: windows-latest, name: windows-x86_64, rustflags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install the tools
        run: |
          rustup toolchain install 1.95.0 --profile minimal
          rustup default 1.95.0
          if [ "$RUNNER_OS" = macOS ]; then rustup target add x86_64-apple-darwin aarch64-apple-darwin; fi
          python -m pip install 'maturin[zig]>=1.9,<2'
      - name: Build the wheel
        env:
          RUSTFLAGS: ${{ matrix.rustflags }}
        run: maturin build --release --out dist ${{ matrix.options }}
      - name: Install it, and mark a submission
        run: |
          python -m pip install dist/*.whl
          mkdir trial && cd trial
          printf '[[case]]\nname = "greets"\ndialogue = "Name: <<Ann>>\\nHi Ann"\n' > q.toml
          echo 'print("Hi", input("Name: "))' > main.py
          turnmark run
      - name: Pack the bare binary
        env:
          NAME: turnmark-${{ matrix.name }}
        run: |
          python -m zipfile -e dist/*.whl unpacked
          mv unpacked/*.data/scripts "$NAME"
          chmod +x "$NAME"/*
          cp LICENSE "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile -c "dist/$NAME.zip" "$NAME"
          else
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: dist

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          cd dist
          sums=$(sha256sum -- *)
          echo "$sums" > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes ./*
