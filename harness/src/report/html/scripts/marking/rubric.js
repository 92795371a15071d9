// A manual part's marking: the rubric items that are ticked, a comment, and the mark.
// It is one row of `--adjust`, whose reason has a line for each item and then the comment.

import { cellOf, marksOf } from "marking/rows.js";
import { signed, sum } from "shared/format.js";

/** `grade` takes no row without a reason. */
const NO_COMMENT = "No comment.";

const lineOf = (item) => `${item.name} (${signed(item.marks)})`;

/** A rubric that only gives marks starts from nothing. Any other starts from full marks. */
export function rubricMarks({ rubric, worth }, ticked) {
  const onlyGives = rubric.length > 0 && rubric.every((item) => item.marks >= 0);
  const marks = (onlyGives ? 0 : worth) + sum(ticked.map((item) => item.marks));
  return Math.min(Math.max(marks, 0), worth);
}

export function markingOf(part, row) {
  const lines = row.reason === NO_COMMENT ? [] : row.reason.split("\n");
  const itemLines = part.rubric.map(lineOf);
  return {
    marks: marksOf(row.set, part.worth),
    ticked: part.rubric.filter((item) => lines.includes(lineOf(item))),
    comment: lines.filter((line) => !itemLines.includes(line)).join("\n"),
  };
}

export function rowOf(student, part, { marks, ticked, comment }, by) {
  const reason = [...ticked.map(lineOf), comment].join("\n").trim() || NO_COMMENT;
  return { student: student.first.id, part: part.name, set: cellOf(marks), add: "", reason, by };
}
