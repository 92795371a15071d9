// The first view: the class's figures, where it went wrong, the spread of marks, and who needs a person.

import { failures, manualParts, students } from "class/model.js";
import { href } from "class/route.js";
import { studentHref } from "class/selection.js";
import { pendingDecisions } from "marking/decisions.js";
import { needsOf, queue } from "marking/needs.js";
import { standing } from "marking/totals.js";
import { cases, questions } from "shared/cases.js";
import { data } from "shared/data.js";
import { bar, card, figure, make, prose } from "shared/dom.js";
import { TINY, counted, outOf, rounded, sum, titled } from "shared/format.js";
import { doubt } from "views/doubt.js";
import { histogram } from "views/histogram.js";

const GROUPS_AT_FIRST = 8;
const totals = students.flatMap((student) => student.total ?? []).sort((left, right) => left - right);
const mean = (numbers) => (numbers.length ? sum(numbers) / numbers.length : null);

export function overview({ params }) {
  const element = make(
    "div.page",
    make("header.heading", make("div", make("h1", data.suite), make("p.quiet.counts", data.counts)), figures()),
    pendingDecisions().length > 0 &&
      make("p.note", "The counts and totals here are those of the last run of grade, without your decisions."),
    make(
      "div.columns",
      failureGroups(params.all),
      make("div.stack", waiting(), card("Marks", totals.length > 0 && histogram(totals), means()), identical()),
    ),
  );
  return { element, title: "Overview", tab: "overview" };
}

function figures() {
  if (!totals.length) return null;
  const median = mean([totals[totals.length >> 1], totals[(totals.length - 1) >> 1]]);
  return make(
    "dl.figures",
    figure("Median", outOf(median, data.outOf)),
    figure("Mean", rounded(mean(totals))),
    figure("Lowest", rounded(totals[0])),
    figure("Highest", rounded(totals.at(-1))),
  );
}

function failureGroups(showsAll) {
  const shown = showsAll ? failures : failures.slice(0, GROUPS_AT_FIRST);
  const hopeless = data.neverPassed.map((index) => cases[index]);
  return card(
    "Where the class went wrong",
    hopeless.length > 0 && doubt("Nobody passes", hopeless),
    make("ol.groups", shown.map(group)),
    failures.length === 0 && make("p.quiet", "No case was failed."),
    shown.length < failures.length &&
      make("a.more", { href: href("overview", { all: "yes" }) }, `Show all ${failures.length} causes`),
  );
}

function group({ id, heading, members, doubted }) {
  const each = mean(members.map((member) => member.cost));
  const who = members.length === 1 ? "1 student is seen to" : counted(members.length, "student");
  return make(
    "li",
    make(
      "a.entry",
      { href: href("failure", { id }) },
      make("span.name", make("b", who), " ", prose(heading)),
      make("span.reach", bar(members.length / students.length), each < TINY ? "costs no marks" : `−${rounded(each)} on average`),
    ),
    doubted.length > 0 && doubt("The strongest students fail", doubted.map((index) => cases[index])),
  );
}

function waiting() {
  const counts = new Map();
  for (const { label } of queue().flatMap(needsOf)) counts.set(label, (counts.get(label) ?? 0) + 1);
  if (!counts.size) return null;
  const line = ([need, count]) =>
    make("li", make("a.entry", { href: href("queue", { need }) }, make("span.name", need), make("span.score", count)));
  return card(
    "For a person to mark",
    make("ul.needs", [...counts].map(line)),
    make("a.button.primary", { href: href("queue") }, "Open the queue"),
  );
}

function means() {
  const marks = students.map((student) => standing(student)).map((own) => [...own.questions, ...own.manual]);
  const row = (part, index) => {
    const average = mean(marks.flatMap((own) => own[index] ?? []));
    const name = part.name ?? titled(part);
    return make(
      "tr",
      make("th", { scope: "row", title: name }, name),
      make("td", bar(average / part.worth || 0)),
      make("td.score", outOf(average, part.worth)),
    );
  };
  return make("table.means", { "aria-label": "Mean mark for each part" }, [...questions, ...manualParts].map(row));
}

function identical() {
  const link = (index) => make("a", { href: studentHref(students[index]) }, students[index].label);
  const sets = data.identical.map((set) => make("li.row", set.map(link)));
  return sets.length > 0 && card("Identical submissions", make("ul.identical", sets));
}
