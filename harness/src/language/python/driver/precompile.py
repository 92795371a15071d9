"""Compiles the files named as arguments, running none of them, for warm.py to use in later runs."""

import marshal
import sys


def main() -> None:
    compiled: dict[bytes, bytes] = {}
    for name in sys.argv[2:]:
        with open(name, "rb") as file:
            source = file.read()
        try:
            compiled[source] = marshal.dumps(compile(source, name, "exec", dont_inherit=True))
        except (SyntaxError, ValueError):
            continue  # Each run meets the fault for itself.
    with open(sys.argv[1], "wb") as output:
        marshal.dump(compiled, output)


if __name__ == "__main__":
    main()
