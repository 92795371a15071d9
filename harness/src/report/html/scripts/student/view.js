// One student: their failures, their code and their marks, side by side.

import { manualParts, studentWithId } from "class/model.js";
import { go } from "class/route.js";
import { outcomeOf, stored } from "class/stored.js";
import { standing } from "marking/totals.js";
import { fill, make } from "shared/dom.js";
import { outOf } from "shared/format.js";
import { CodePane } from "student/code.js";
import { Losses } from "student/losses.js";
import { Marks } from "student/marks.js";
import { notices } from "student/notices.js";
import { Walk } from "student/walk.js";

/** The tab that the tutor last chose stays open from student to student, until they turn to a failure. */
let chosenTab = null;

export function studentView({ id, params: { case: wantedCase, ...listed } }) {
  const student = studentWithId(id);
  if (!student) return null;
  const walk = new Walk(student, listed);
  const total = make("p.total", { role: "status" });
  const noticeBoard = make("div.stack.notices");
  const codeColumn = make("div.work");
  const marks = new Marks(student, listed.need, () => walk.step(1));
  const losses = new Losses(student, (item, outcome) => {
    chosenTab = null;
    code.showCase(item, outcome);
  });
  let code = null;
  let notes = [];

  async function load() {
    const details = await stored(student.details);
    await losses.load(details);
    // The tutor may have gone on already.
    if (!element.isConnected) return;
    notes = details.notes;
    code = new CodePane(student, details);
    code.onChoose = (name) => (chosenTab = name);
    if (manualParts.length) code.onLine = (place) => marks.comment(place);
    fill(codeColumn, code.element);
    refresh();
    const item = losses.openFirst(wantedCase);
    const preferred = chosenTab ?? (listed.list === "gallery" ? code.drawings.name : null);
    code.showCase(item, item && (await outcomeOf(student, item)), wantedCase ? null : preferred);
  }

  function refresh() {
    const marksNow = standing(student);
    const isPartial = marksNow.total === null && marksNow.soFar !== null;
    fill(total, outOf(marksNow.soFar, marksNow.outOf), isPartial && make("span.quiet", " so far"));
    fill(noticeBoard, notices(student, notes));
    losses.refresh();
    marks.refresh();
  }

  const element = make(
    "div.student-view",
    make("header.row", make("h1", student.label), total, walk.controls()),
    make("div.panes", make("div.stack.findings", noticeBoard, losses.element), codeColumn, marks.element),
  );
  const keys = {
    ...marks.keys(),
    n: () => walk.step(1),
    p: () => walk.step(-1),
    j: () => losses.step(1),
    k: () => losses.step(-1),
    g: () => losses.giveBack(),
    t: () => code?.chooseNext(),
    Escape: () => go(walk.listHref()),
  };
  refresh();
  load();
  return { element, refresh, keys, title: student.label, tab: walk.list };
}
