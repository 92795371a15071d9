"""Reads a list of steps, and says which is the first that this Python cannot compile. None is run."""

import json
import platform
import sys


def main() -> None:
    for step in json.load(sys.stdin.buffer):
        is_expression = "eval" in step
        code = step["eval"].strip() if is_expression else step["do"].rstrip()
        is_indented = code.lstrip("\r\n").startswith((" ", "\t"))
        try:
            compile("if True:\n" * is_indented + code, "", "eval" if is_expression else "exec")
        except (SyntaxError, ValueError) as error:
            complaint = f"the step `{code.strip()}` is not valid in Python {platform.python_version()}: {error.args[0]}"
            advice = ". `eval` takes one expression, and `do` takes statements" if is_expression else ""
            sys.stdout.buffer.write((complaint + advice).encode())
            return


if __name__ == "__main__":
    main()
