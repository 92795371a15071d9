// One cause of failure: an example beside its code, who has it, and marks for them all at once.

import { failureWithId } from "class/model.js";
import { href } from "class/route.js";
import { studentHref } from "class/selection.js";
import { outcomeOf, stored } from "class/stored.js";
import { openAdjustment } from "dialogs/adjust.js";
import { cases } from "shared/cases.js";
import { button, card, fill, keyHint, make, prose } from "shared/dom.js";
import { explanation } from "shared/explanation.js";
import { counted } from "shared/format.js";
import { cost, wholeOutcome } from "shared/results.js";
import { CodePane } from "student/code.js";
import { totalOf } from "views/controls.js";
import { doubt } from "views/doubt.js";

const MOST_LISTED = 12;

export function failureView({ id }) {
  const failure = failureWithId(id);
  if (!failure) return null;
  const { members, heading, doubted } = failure;
  const who = counted(members.length, "student");
  const targets = members.map((member) => ({ student: member.student, failed: member.cases.map((index) => cases[index]) }));
  const adjust = () => openAdjustment([`Marks for the ${who} who `, prose(heading)], targets);
  const list = make("ul");
  const refresh = () => fill(list, members.slice(0, MOST_LISTED).map((member) => memberEntry(member, id)));
  refresh();
  const element = make(
    "div.page",
    make(
      "header.heading",
      make("h1", members.length === 1 ? "1 student is seen to" : who, " ", prose(heading)),
      make(
        "div.row",
        make("a.button.members", { href: href("students", { failure: id }) }, "Show these students"),
        button("button.primary.adjust", adjust, "Give or take marks", keyHint("g")),
      ),
    ),
    doubted.length > 0 && doubt("The strongest students fail", doubted.map((index) => cases[index])),
    example(failure),
    make(
      "div.columns.even",
      card("Students", list, members.length > MOST_LISTED && make("p.quiet", `and ${members.length - MOST_LISTED} more`)),
      card("Cases", affectedCases(members)),
    ),
  );
  return { element, refresh, title: `${who} with one failure`, tab: "overview", keys: { g: adjust, a: adjust } };
}

function example({ example: { student, item }, doubted, id }) {
  const link = make("a", { href: studentHref(student, { failure: id, case: item.fullName }) }, student.label);
  const evidence = card(["For example, ", link], make("p.quiet", item.fullName));
  const element = make("div.columns.even.example", evidence);
  Promise.all([stored(student.details), outcomeOf(student, item)]).then(([details, outcome]) => {
    // Where the case may be at fault, the advice to the student would only mislead.
    evidence.append(doubted.length ? explanation({ ...outcome, hint: null }) : wholeOutcome(outcome));
    const code = new CodePane(student, details);
    element.append(code.element);
    code.showCase(item, outcome);
  });
  return element;
}

function memberEntry({ student, cases: failed, cost: lost }, failure) {
  const address = studentHref(student, { failure, case: cases[failed[0]].fullName });
  return make("li", make("a.entry", { href: address }, make("span.name", student.label), cost(lost), totalOf(student)));
}

function affectedCases(members) {
  const counts = new Map();
  for (const index of members.flatMap((member) => member.cases)) counts.set(index, (counts.get(index) ?? 0) + 1);
  const commonest = [...counts].sort(([, one], [, other]) => other - one).slice(0, MOST_LISTED);
  const entry = ([index, count]) =>
    make("li.entry", make("span.name", cases[index].name), make("span.quiet", cases[index].place), make("span.score", count));
  return [make("ul", commonest.map(entry)), counts.size > MOST_LISTED && make("p.quiet", `and ${counts.size - MOST_LISTED} more`)];
}
