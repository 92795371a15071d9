// A student's marks with the decisions made here. It follows `class/grade/sum.rs`, which has the last word.

import { TOTAL, manualParts, scoreOf } from "class/model.js";
import { inForce, pendingDecisions, pendingFor } from "marking/decisions.js";
import { marksOf } from "marking/rows.js";
import { questions } from "shared/cases.js";
import { data } from "shared/data.js";
import { TINY, sum } from "shared/format.js";

const sumIfKnown = (marks) => (marks.includes(null) ? null : sum(marks));

let begun = {};

/** A manual part joins the total once anyone has a mark for it. */
function countedManualParts() {
  const pending = pendingDecisions();
  if (begun.pending !== pending) {
    const hasBegun = (part) => part.hasBegun || pending.some((row) => row.part === part.name && row.set);
    begun = { pending, parts: manualParts.filter(hasBegun) };
  }
  return begun.parts;
}

export const availableMarks = () => sum([...questions, ...countedManualParts()].map((part) => part.worth));

/** Marks are null where they are not known. `soFar` is the total but for the manual marks that are awaited. */
export function standing(student, proposed = []) {
  const sheet = new Sheet(student, inForce(student, proposed));
  const outOf = availableMarks();
  const questionMarks = questions.map((question) => sheet.question(question));
  const manual = manualParts.map((part, index) => sheet.adjusted(part.name, student.manual[index], part.worth));
  const counted = manual.filter((_, index) => countedManualParts().includes(manualParts[index]));
  const lateShare = student.lateShare ?? (sheet.touches(TOTAL) ? 0 : null);
  const latePenalty = lateShare === null ? null : lateShare * outOf;
  const totalOf = (parts) => {
    const total = sheet.adjusted(TOTAL, sumIfKnown([...parts, latePenalty && -latePenalty]), outOf);
    return total === null || sheet.disputed.length > 0 ? null : Math.max(total, 0);
  };
  const isAsGraded = pendingFor(student).length + proposed.length === 0;
  const isUnmarked = isAsGraded && student.status === "error";
  const total = isAsGraded && Math.abs(outOf - data.outOf) < TINY ? student.total : totalOf([...questionMarks, ...counted]);
  const soFar = isUnmarked ? null : (total ?? totalOf([...questionMarks, ...counted.map((marks) => marks ?? 0)]));
  return {
    questions: questionMarks,
    manual,
    latePenalty,
    total: isUnmarked ? null : total,
    soFar,
    outOf,
    disputed: [...new Set(sheet.disputed)],
  };
}

/** One student's adjustments, applied a part at a time. */
class Sheet {
  /** The parts that two people have set differently. */
  disputed = [];

  constructor(student, rows) {
    this.student = student;
    this.rows = rows;
    this.parts = new Set(rows.map((row) => row.part));
  }

  touches(part) {
    return this.parts.has(part);
  }

  question(question) {
    const isSettled = this.touches(TOTAL) || this.touches(question.id);
    const marks = question.cases.map((item) => {
      const earned = this.earned(item, isSettled || this.touches(item.fullName));
      return this.adjusted(item.fullName, earned, item.worth);
    });
    return this.adjusted(question.id, sumIfKnown(marks), question.worth);
  }

  earned(item, isSettled) {
    const { shares, isHeld, casesInDoubt } = this.student;
    if (!shares.length) return isSettled && isHeld ? 0 : null;
    return isSettled || !casesInDoubt.includes(item.index) ? scoreOf(this.student, item) : null;
  }

  adjusted(part, marks, worth) {
    if (!this.touches(part)) return marks;
    const cells = (name) => this.rows.filter((row) => row.part === part && row[name]).map((row) => row[name]);
    const [set, ...rivals] = cells("set").map((cell) => marksOf(cell, worth));
    if (rivals.some((rival) => Math.abs(rival - set) > TINY)) {
      this.disputed.push(part);
      return null;
    }
    return sumIfKnown([set ?? marks, ...cells("add").map((cell) => marksOf(cell, worth))]);
  }
}
