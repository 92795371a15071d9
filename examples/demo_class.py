#!/usr/bin/env python3
"""Make a demonstration class for Mousehunt: what Canvas would give for download, its gradebook, and a skills test.

No student wrote any of it. Each submission is the suite's right sample, with some of the suite's wrong samples' edits.
"""

import argparse
import random
import tomllib
import zipfile
from pathlib import Path

SAMPLES = Path(__file__).resolve().parent.parent / "cases" / "mousehunt" / "samples"
# The share of the class that makes each mistake. The first stands for a handout that misled most of them.
COMMON = {
    "the shop's menu is in the wrong letter case": 0.7,
    "an empty name raises IndexError in q2": 0.3,
    "ten characters are allowed": 0.2,
    "exactly enough gold is not enough": 0.2,
}
RARE = 0.025

Files = dict[str, str]


def work(chance: random.Random, right: Files, mistakes: dict[str, list[dict[str, str]]]) -> Files:
    files = dict(right)
    for name, edits in mistakes.items():
        if chance.random() < COMMON.get(name, RARE) and all(edit["find"] in files[edit["file"]] for edit in edits):
            for edit in edits:
                files[edit["file"]] = files[edit["file"]].replace(edit["find"], edit["replace"])
    if chance.random() < 0.2:
        files["q1-1.py"] = files.pop("q1.py")  # as Canvas renames a resubmission
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where submissions.zip, export.csv and skills.csv go")
    parser.add_argument("--students", type=int, default=24)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)

    right = {path.name: path.read_text(encoding="utf-8") for path in sorted((SAMPLES / "right").glob("*.py"))}
    samples = tomllib.loads((SAMPLES / "wrong.toml").read_text(encoding="utf-8"))["sample"]
    mistakes = {each["name"]: each["edits"] for each in samples if all("find" in edit for edit in each["edits"])}
    chance = random.Random(1)
    export = ["Student,ID,SIS User ID,Section,Mousehunt (301)", "    Points Possible,,,,30.00"]
    skills = ["student,Skills test"]
    with zipfile.ZipFile(options.folder / "submissions.zip", "w", zipfile.ZIP_DEFLATED) as download:
        for number in range(1, options.students + 1):
            canvas_id, student_number = 4000 + number, f"{number:05}"
            export.append(f"Sample {number},{canvas_id},{student_number},Lab A,")
            if number == options.students:
                break  # the last hands in nothing
            skills.append(f"{student_number},{round(chance.triangular(2, 20, 17))}")
            files = work(chance, right, mistakes)
            if number % 9 == 0:
                del files["game.py"]
            for index, (name, text) in enumerate(files.items()):
                download.writestr(f"sample{number}_{canvas_id}_{9000 + index}_{name}", f"{text}# Sample {number}\n")
    (options.folder / "export.csv").write_text("\n".join(export) + "\n", encoding="utf-8")
    (options.folder / "skills.csv").write_text("\n".join(skills) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
