# Runs the public cases at every push. This is feedback: the mark comes from the instructor's own copy of the suite.
name: turnmark
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  public-cases:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      # @INSTALL@
      - name: Run the public cases
        run: |
          chmod +x .github/turnmark
          .github/turnmark run --format github
