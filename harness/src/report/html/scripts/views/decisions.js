// The decisions made in this browser, and those that `grade` has applied, with like ones together.

import { studentWithId, students } from "class/model.js";
import { studentHref } from "class/selection.js";
import { pendingDecisions, strayDecisions } from "marking/decisions.js";
import { fileName, saveDecisions } from "marking/saving.js";
import { button, card, fill, keyHint, make } from "shared/dom.js";
import { counted } from "shared/format.js";
import { alike, historyEntry } from "student/history.js";

const MOST_NAMED = 6;

const applied = students
  .filter((student) => student === student.first)
  .flatMap((student) => student.adjustments.map((row) => ({ ...row, student: student.id })))
  .sort((one, other) => one.when.localeCompare(other.when));

export function decisionsView() {
  const element = make("div.page.narrow");

  function refresh() {
    const pending = pendingDecisions();
    const strays = strayDecisions().length;
    fill(
      element,
      card("Made in this browser", pending.length ? [howToApply(), list(pending)] : make("p.quiet", "None is waiting to be applied.")),
      strays > 0 &&
        make("p.warning", `This browser also keeps ${counted(strays, "decision")} about students or parts that this report lacks.`),
      applied.length > 0 && card("Applied by grade", list(applied)),
    );
  }

  refresh();
  return { element, refresh, title: "Decisions", tab: "decisions" };
}

function howToApply() {
  return make(
    "div.row.toolbar",
    make("p.name", "They count once their file has been given to ", make("code", `turnmark grade … --adjust ${fileName()}`)),
    button("button.primary", saveDecisions, "Save as CSV", keyHint("s")),
  );
}

function list(rows) {
  const entry = (group) => {
    const who = [...new Set(group.map((row) => studentWithId(row.student)))];
    const links = who.slice(0, MOST_NAMED).map((student) => make("a", { href: studentHref(student) }, student.label));
    return historyEntry(group, make("p.row.who", links, who.length > MOST_NAMED && `and ${who.length - MOST_NAMED} more`));
  };
  return make("ul.history", alike(rows).reverse().map(entry));
}
