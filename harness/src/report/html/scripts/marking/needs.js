// Who still needs a person, and for what.

import { isManual, manualParts, students } from "class/model.js";
import { inForce, pendingFor } from "marking/decisions.js";
import { standing } from "marking/totals.js";

const HELD = "No mark yet";
const REVIEW = "Lost most marks to one cause";
export const NEED_LABELS = [HELD, REVIEW, ...manualParts.map((part) => part.name)];

/** Each has a `kind` ("held", "review" or "manual"), a short `label`, and perhaps a sentence on `why`. */
export function needsOf(student) {
  const rows = inForce(student);
  const needs = [];
  const why = whyHeld(student);
  if (why) needs.push({ kind: "held", label: HELD, why });
  if (student.review && rows.every((row) => isManual(row.part))) {
    needs.push({ kind: "review", label: REVIEW, why: student.review });
  }
  manualParts.forEach((part, index) => {
    const isMarked = student.manual[index] !== null || rows.some((row) => row.part === part.name && row.set);
    if (student.status !== "missing" && !isMarked) needs.push({ kind: "manual", label: part.name });
  });
  return needs;
}

function whyHeld(student) {
  if (!pendingFor(student).length) return student.status === "error" && student.note;
  const { disputed, soFar } = standing(student);
  if (disputed.length) return `Two people have set ${disputed[0] || "the total"} differently. Withdraw one of them.`;
  if (soFar !== null || student.status === "missing") return null;
  return student.status === "error" ? student.note : "Some marks are not known. Set them, or set the total.";
}

/** With a `label`, only that need counts. */
export const needsAPerson = (student, label) => needsOf(student).some((need) => !label || need.label === label);

/** A group is in it once. */
export const queue = () => students.filter((student) => student === student.first && needsAPerson(student));
