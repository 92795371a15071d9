"""Reads a list of the suite's pieces of code, and says which is the first that this Python cannot compile. None is run."""

import json
import platform
import sys


def main() -> None:
    for piece in json.load(sys.stdin.buffer):
        code = piece["eval"].strip() if "eval" in piece else piece["do"].rstrip()
        is_indented = code.lstrip("\r\n").startswith((" ", "\t"))
        try:
            compile("if True:\n" * is_indented + code, "", "eval" if "eval" in piece else "exec")
        except (SyntaxError, ValueError) as error:
            advice = ". `eval` takes one expression, and `do` takes statements" * ("eval" in piece)
            complaint = f"{piece['name']} is not valid in Python {platform.python_version()}: {error}{advice}"
            sys.stdout.buffer.write(complaint.encode())
            return


if __name__ == "__main__":
    main()
