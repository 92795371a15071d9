# Marks a class in four shards on GitHub Actions. Copy it to .github/workflows/ in a private repository that holds
# suite/, submissions.zip, export.csv, and turnmark's Linux binary as bin/turnmark.
name: Mark the class
on: workflow_dispatch
permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: bin/turnmark grade suite submissions.zip --out marks --shard ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: results-${{ matrix.shard }}
          path: marks/results
          retention-days: 1

  join:
    needs: shard
    # It marks whatever a failed shard left undone.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          pattern: results-*
          merge-multiple: true
          path: marks/results
      # The summary quotes students' programs, so it goes to a file, where the runner takes no commands from it.
      - run: bin/turnmark grade suite submissions.zip --out marks --gradebook export.csv > summary.txt
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: marks
          path: |
            marks
            summary.txt
