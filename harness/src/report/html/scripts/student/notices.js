// What a tutor should know before they read a student's failures.

import { students } from "class/model.js";
import { studentHref } from "class/selection.js";
import { openAdjustment } from "dialogs/adjust.js";
import { needsOf } from "marking/needs.js";
import { standing } from "marking/totals.js";
import { data } from "shared/data.js";
import { button, make, prose } from "shared/dom.js";
import { TINY, rounded } from "shared/format.js";

const MOST_NAMED = 5;
const CONFIRMATION = { amount: "0", reason: "A tutor has looked at this, and the marks stand." };

/** `notes` say what was mended in the submission. */
export function notices(student, notes) {
  const twins = data.identical.find((set) => set.includes(student.index))?.map((index) => students[index]);
  const members = student.group && students.filter((other) => other.first === student.first);
  return [
    needsOf(student).map(({ why }) => why && need(student, why)),
    student.status === "missing" && make("p.note", "Nothing was handed in."),
    student.late && lateness(student),
    members?.length > 1 && make("p.note", `The group ${student.group} shares this mark with `, others(student, members), "."),
    twins && make("p.note", "The same code was handed in by ", others(student, twins), "."),
    notes.map((note) => make("p.note", prose(note))),
  ];
}

function need(student, why) {
  const confirm = () => openAdjustment(`Marks for ${student.label}`, [{ student }], CONFIRMATION);
  const canConfirm = !standing(student).disputed.length;
  return make("p.warning", prose(why), " ", canConfirm && button("button.link.confirm", confirm, "Let the marks stand"));
}

function lateness(student) {
  const { latePenalty } = standing(student);
  const when = student.submitted ? ` (${student.submitted})` : "";
  const cost = latePenalty > TINY ? `, which costs ${rounded(latePenalty)}` : "";
  return make("p.note", `Handed in ${student.late}${when}${cost}.`);
}

function others(student, all) {
  const rest = all.filter((other) => other !== student);
  const links = rest.slice(0, MOST_NAMED).map((other, index) => [index > 0 && "; ", make("a", { href: studentHref(other) }, other.label)]);
  return [links, rest.length > MOST_NAMED && `; and ${rest.length - MOST_NAMED} more`];
}
