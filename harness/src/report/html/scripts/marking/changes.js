// From what a tutor wants to do to the rows that do it.

import { TOTAL, badgeOf, scoreOf } from "class/model.js";
import { inForce } from "marking/decisions.js";
import { cellOf, changeInWords, marksOf, slotOf } from "marking/rows.js";
import { availableMarks } from "marking/totals.js";
import { cases, questions } from "shared/cases.js";
import { TINY } from "shared/format.js";

export function worthOf(part) {
  if (part === TOTAL) return availableMarks();
  return (questions.find(({ id }) => id === part) ?? cases.find(({ fullName }) => fullName === part)).worth;
}

/** `author` holds the `reason` and `by`. */
export function setting(student, part, amount, author) {
  return { student: student.first.id, part, set: amount, add: "", ...author };
}

/** A person has one row for each part, so what they add joins any row that they already have there. */
export function adding(student, part, amount, author) {
  const row = { student: student.first.id, part, set: "", add: amount, ...author };
  const earlier = inForce(student).find((other) => slotOf(other) === slotOf(row));
  if (!earlier) return row;
  const worth = worthOf(part);
  const marks = marksOf(earlier.set || earlier.add, worth) + marksOf(amount, worth);
  const reason = `${earlier.reason}\nThen ${changeInWords(row)}: ${row.reason}`;
  if (earlier.add) return { ...row, add: cellOf(marks), reason };
  return { ...row, add: "", set: cellOf(Math.min(Math.max(marks, 0), worth)), reason };
}

/**
 * Gives back a share of what some cases lost. It sets each case rather than add to the total,
 * so the marks are not given twice if the case is mended later, or if another tutor does the same.
 */
export function givingBack(student, failed, share, author) {
  const lost = (item) => item.worth - (scoreOf(student, item) ?? 0);
  const restored = [...failed, ...spoiltBy(student, failed)].filter((item) => lost(item) > TINY);
  return restored.map((item) => {
    const percent = 100 * (1 - ((1 - share) * lost(item)) / item.worth);
    return setting(student, item.fullName, `${cellOf(percent)}%`, author);
  });
}

/** Where a question's marks need every case, those that passed earn theirs once no failure is left. */
function spoiltBy(student, failed) {
  const adjusted = new Set(inForce(student).map((row) => row.part));
  const hasPassed = (item) => badgeOf(student, item).kind === "passed";
  const isForgiven = (item) => hasPassed(item) || !item.worth || failed.includes(item) || adjusted.has(item.fullName);
  const touched = questions.filter((question) => failed.some((item) => item.worth && item.question === question));
  const cleared = touched.filter((question) => question.isAllOrNothing && question.cases.every(isForgiven));
  return cleared.flatMap((question) => question.cases.filter(hasPassed));
}
