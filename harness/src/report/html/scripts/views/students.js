// The grid of students by cases. Only one page of it exists at a time, so any class opens at once.

import { badgeOf, failureWithId, hasRun, students } from "class/model.js";
import { href } from "class/route.js";
import { selected, studentHref } from "class/selection.js";
import { cases, questions } from "shared/cases.js";
import { button, fill, make, prose } from "shared/dom.js";
import { titled } from "shared/format.js";
import { ListState, pager, searchBox, totalOf } from "views/controls.js";
import { moveByArrows } from "views/grid-keys.js";
import { rangeInWords } from "views/histogram.js";

const ROWS_IN_A_PAGE = 50;
const LEGEND = { passed: "passed", wrong: "wrong", stopped: "crashed or stopped", absent: "not run", error: "not marked" };
const run = students.filter(hasRun);

const edge = (item) => (item === item.question.cases[0] ? ".first" : "");

export function studentsView({ params }) {
  const state = new ListState(params, refresh);
  const pages = pager(state, ROWS_IN_A_PAGE);
  const rows = make("tbody");
  const grid = make("table.grid", { style: `--cases: ${cases.length}` }, headings(state), rows);

  function refresh() {
    fill(rows, pages.pageOf(selected(state.params)).map((student) => row(student, state.params)));
    for (const heading of grid.querySelectorAll("th[data-sort]")) {
      const direction = state.params.descending ? "descending" : "ascending";
      heading.ariaSort = heading.dataset.sort === state.params.sort ? direction : null;
    }
  }

  refresh();
  moveByArrows(grid);
  const legend = Object.entries(LEGEND).map(([kind, words]) => make("li", make(`i.cell.${kind}`), words));
  const element = make(
    "div.page",
    make(
      "section.card",
      make("div.row.toolbar", searchBox(state), filterChip(params), make("ul.legend", legend)),
      make("div.scroller", grid),
      pages.element,
    ),
  );
  return { element, refresh, title: "Students", tab: "students" };
}

function filterChip(params) {
  const failure = failureWithId(params.failure);
  const words = failure ? ["Those who ", prose(failure.heading)] : params.from && `Those with ${rangeInWords(params)}`;
  return words && make("a.chip", { href: href("students"), title: "Show everyone" }, "✕ ", words);
}

function headings(state) {
  const sorter = (selector, sort, attributes, contents) => {
    const onclick = () => state.change({ sort, descending: state.params.sort === sort && !state.params.descending && "yes" });
    return make(selector, { scope: "col", "data-sort": sort, ...attributes }, button("button", onclick, contents));
  };
  const questionHeading = (question) =>
    sorter("th.part", `:${question.id}`, { colspan: question.cases.length, title: titled(question) }, question.id);
  const passRate = (item) => {
    const passed = run.filter((student) => badgeOf(student, item).kind === "passed");
    const percent = Math.round((100 * passed.length) / run.length) || 0;
    const title = `${item.fullName}: ${percent}% pass`;
    const column = make("span", { role: "img", "aria-label": title, style: `height: ${percent}%` });
    return sorter(`th.rate${edge(item)}`, `:${item.fullName}`, { title }, column);
  };
  return make(
    "thead",
    make("tr", make("td.who"), make("td.total"), questions.map(questionHeading)),
    make("tr", sorter("th.who", "name", {}, "Student"), sorter("th.total", "total", {}, "Total"), cases.map(passRate)),
  );
}

function row(student, params) {
  const own = studentHref(student, params);
  const link = (selector, ...contents) => make(selector, { href: own, tabindex: -1 }, contents);
  const cell = (item) => {
    const { kind, words } = badgeOf(student, item);
    const address = `${own}&case=${encodeURIComponent(item.fullName)}`;
    return make(`td.cell.${kind}${edge(item)}`, make("a", { href: address, tabindex: -1, title: `${item.fullName}: ${words}` }));
  };
  const reason = () => make("td.reason", { colspan: cases.length }, link("a", student.note ?? "Nothing was handed in."));
  return make(
    "tr",
    make("th.who", { scope: "row", title: student.label }, link("a.student", student.label)),
    make("td.total", link("a", totalOf(student))),
    hasRun(student) ? cases.map(cell) : reason(),
  );
}
