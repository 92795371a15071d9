// The students who still need a person.

import { go } from "class/route.js";
import { selected, studentHref } from "class/selection.js";
import { NEED_LABELS, needsAPerson, needsOf } from "marking/needs.js";
import { button, fill, keyHint, make, prose } from "shared/dom.js";
import { ListState, pager, searchBox, totalOf } from "views/controls.js";

const ROWS_IN_A_PAGE = 50;
const MOST_TUTORS = 40;

export function queueView({ params }) {
  const state = new ListState(params, refresh);
  const pages = pager(state, ROWS_IN_A_PAGE);
  const list = make("ul.queue");
  const shareChooser = make("span");
  const inQueue = () => ({ ...state.params, list: "queue" });
  const waiting = () => selected(inQueue()).filter((student) => needsAPerson(student, state.params.need));
  const start = button("button.primary.start", () => go(studentHref(waiting()[0], inQueue())), "Start marking", keyHint("n"));

  function refresh() {
    const students = waiting();
    const nobody = state.params.search ? "Nobody in the queue matches." : "Nobody here needs a person.";
    const entries = pages.pageOf(students).map((student) => entry(student, inQueue()));
    fill(list, students.length ? entries : make("li.success", nobody));
    start.disabled = !students.length;
    pages.element.hidden = !students.length;
  }

  function showShares() {
    const { share = 1, shares = 1 } = state.params;
    const choose = (value) => state.change({ share: value });
    fill(shareChooser, shares > 1 && numberChooser("I am tutor", "share", shares, share, choose));
  }

  const tutors = numberChooser("Tutors", "shares", MOST_TUTORS, params.shares ?? 1, (value) => {
    state.change({ shares: value, share: 1 });
    showShares();
  });
  refresh();
  showShares();
  const toolbar = make("div.row.toolbar", searchBox(state), needChooser(state), tutors, shareChooser, start);
  const element = make("div.page.medium", make("section.card", toolbar, list, pages.element));
  return { element, refresh, title: "Queue", tab: "queue", keys: { n: () => start.click() } };
}

function needChooser(state) {
  const option = (label) => make("option", { value: label, selected: label === state.params.need }, label);
  const onchange = ({ target }) => state.change({ need: target.selectedIndex > 0 && target.value });
  const options = [make("option", "Everything"), NEED_LABELS.map(option)];
  return make("select", { name: "need", "aria-label": "What to mark", onchange }, options);
}

function numberChooser(label, name, most, chosen, choose) {
  const option = (_, index) => make("option", { selected: index + 1 === Number(chosen) }, index + 1);
  const options = Array.from({ length: Math.min(most, MOST_TUTORS) }, option);
  return make("label.row.quiet", label, make("select", { name, onchange: ({ target }) => choose(target.value) }, options));
}

function entry(student, params) {
  const needs = needsOf(student);
  return make(
    "li",
    make(
      "a.entry.student",
      { href: studentHref(student, params) },
      make(
        "span.name",
        make("b", student.group ? `${student.group}: ${student.label}` : student.label),
        needs.map(({ why }) => why && make("span.quiet.why", prose(why))),
      ),
      needs.map(({ kind, label }) => make(`span.badge.${kind}`, label)),
      totalOf(student),
    ),
  );
}
