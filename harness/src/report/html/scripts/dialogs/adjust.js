// The form that gives, takes or sets marks, for one student or for all who share a failure.

import { TOTAL } from "class/model.js";
import { field, openDialog } from "dialogs/dialog.js";
import { nameInput } from "dialogs/name.js";
import { toast } from "dialogs/toast.js";
import { adding, givingBack, setting, worthOf } from "marking/changes.js";
import { decide } from "marking/decisions.js";
import { marksOf, readAmount } from "marking/rows.js";
import { tutor } from "marking/storage.js";
import { standing } from "marking/totals.js";
import { cases, questions } from "shared/cases.js";
import { fill, make } from "shared/dom.js";
import { TINY, counted, rounded, signed, titled } from "shared/format.js";

const ACTIONS = { back: "Give back", give: "Give", take: "Take", set: "Set to" };

/** Each target is a `student`, and perhaps the cases that they `failed`. `preset` fills the form in. */
export function openAdjustment(title, targets, preset = {}) {
  const canGiveBack = targets.every((target) => target.failed);
  const offered = Object.entries(ACTIONS).filter(([name]) => canGiveBack || name !== "back");
  const action = make("select", { name: "action" }, offered.map(([value, label]) => make("option", { value }, label)));
  const amount = make("input", { name: "amount", required: true, autocomplete: "off", autofocus: !canGiveBack });
  const part = partChooser();
  const reason = make("textarea", { name: "reason", required: true, rows: 3, autofocus: canGiveBack });
  const by = nameInput();
  const partField = field("Part", part);
  const preview = make("p.note.preview", { role: "status" });
  amount.value = preset.amount ?? (canGiveBack ? "100%" : "");
  reason.value = preset.reason ?? "";

  const wish = () => ({ action: action.value, amount: readAmount(amount.value), part: part.value });
  const rowsFor = (target) => rowsOf(target, wish(), { reason: reason.value.trim(), by: by.value.trim() });

  function check() {
    const fault = faultOf(wish());
    partField.hidden = action.value === "back";
    amount.setCustomValidity(fault);
    reason.setCustomValidity(reason.value.trim() ? "" : "Say why, for the student to read.");
    fill(preview, fault || effect(targets, rowsFor));
  }

  function submit() {
    const rows = targets.flatMap(rowsFor);
    tutor.set(by.value.trim());
    const who = targets.length === 1 ? targets[0].student.label : counted(targets.length, "student");
    toast(`Recorded for ${who}.`, decide(rows));
  }

  action.addEventListener("input", () => (amount.value = action.value === "back" ? "100%" : ""));
  const contents = make(
    "div.fields",
    { oninput: check },
    make("div.row", field("Change", action), field("Amount", amount), partField),
    field("Reason, which the student will read", reason),
    field("Your name", by),
    preview,
  );
  openDialog({ title, contents, action: "Record", submit });
  check();
}

function partChooser() {
  const option = (value, label) => Object.assign(make("option", label), { value });
  return make(
    "select",
    { name: "part" },
    option(TOTAL, "The total"),
    make("optgroup", { label: "Questions" }, questions.map((question) => option(question.id, titled(question)))),
    make("optgroup", { label: "Cases" }, cases.map((item) => option(item.fullName, item.fullName))),
  );
}

function faultOf({ action, amount, part }) {
  if (action === "back") {
    const isShare = amount?.endsWith("%") && parseFloat(amount) <= 100;
    return isShare ? "" : "Write the share of the lost marks to give back, such as 50%.";
  }
  if (amount === null) return "Write marks, such as 1.5, or a share of the part, such as 10%.";
  const worth = worthOf(part);
  const marks = marksOf(amount, worth);
  const fits = action !== "set" || marks <= worth + TINY || marks === rounded(worth);
  return fits ? "" : `This part is out of ${rounded(worth)}.`;
}

function rowsOf({ student, failed }, { action, amount, part }, author) {
  if (action === "back") return givingBack(student, failed, parseFloat(amount) / 100, author);
  if (action === "set") return [setting(student, part, amount, author)];
  const isTaken = action === "take" && parseFloat(amount) > 0;
  return [adding(student, part, isTaken ? `-${amount}` : amount, author)];
}

/** What would become of the totals, in a few sentences. */
function effect(targets, rowsFor) {
  const moves = targets.map((target) => {
    const { soFar: to, outOf, disputed } = standing(target.student, rowsFor(target));
    return { from: standing(target.student).soFar, to, isAbove: to > outOf + TINY, isDisputed: disputed.length > 0 };
  });
  const shown = (marks) => (marks === null ? "no mark" : rounded(marks));
  const changes = moves.filter(({ from, to }) => from !== null && to !== null).map(({ from, to }) => to - from);
  const range = new Set([Math.min(...changes), Math.max(...changes)].map(signed));
  return [
    moves.length === 1 && `The total goes from ${shown(moves[0].from)} to ${shown(moves[0].to)}.`,
    moves.length > 1 && changes.length > 0 && `${counted(changes.length, "total")} change by ${[...range].join(" to ")}.`,
    moves.some((move) => move.isAbove) && " That gives more than full marks.",
    moves.some((move) => move.isDisputed) && " Someone else has set this differently, so one must be withdrawn.",
  ];
}
