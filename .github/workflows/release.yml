name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  checks:
    uses: ./.github/workflows/ci.yml

  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, file: pipo-linux-x86_64 }
          - { os: ubuntu-24.04-arm, file: pipo-linux-aarch64 }
          - { os: macos-latest, file: pipo-macos-aarch64 }
          - { os: macos-15-intel, file: pipo-macos-x86_64 }
          - { os: windows-latest, file: pipo-windows-x86_64.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable --no-self-update
      - run: packaging/build ${{ matrix.file }}
      - run: ./${{ matrix.file }} --dados "$RUNNER_TEMP/dados" demo
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.file }}
          path: ${{ matrix.file }}

  publish:
    needs: [checks, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum pipo-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --generate-notes pipo-* SHA256SUMS LICENSE
        env:
          GH_TOKEN: ${{ github.token }}
