#!/usr/bin/env bash
# Gradescope runs this once, to build the image. Add whatever else the assignment needs.
set -eu
@INSTALL@

chmod +x /autograder/source/turnmark
if ! /autograder/source/turnmark --version; then
    echo "This turnmark does not run on this image. Bundle again, with --binary naming one that does." >&2
    exit 1
fi
