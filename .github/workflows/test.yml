name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, node: 22 }
          - { os: ubuntu-latest, node: 24 }
          - { os: macos-latest, node: 24 }
          - { os: windows-latest, node: 24 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          package-manager-cache: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: runner.os == 'Linux'
        # Ubuntu forbids the user namespaces that bubblewrap needs.
        run: sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0 && bash .ci/run
      - if: runner.os != 'Linux'
        uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - if: runner.os != 'Linux'
        name: Install the language servers
        shell: bash
        run: |
          rustup component add rust-analyzer rust-src
          python -m pip install ty==0.0.104
          go install golang.org/x/tools/gopls@v0.23.0
      - if: runner.os != 'Linux'
        # The page, DSH and the benchmark are tested with Debian's browsers, Bash and peers.
        shell: bash
        run: |
          node scripts/setup.ts
          node scripts/check.ts --project='!ledger-ui' --project='!dsh' --project='!bench'
