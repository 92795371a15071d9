// One submission's result, as both pages show it: each failure with its cost, and then every question.

import { cases } from "shared/cases.js";
import { disclosure, make, prose } from "shared/dom.js";
import { explanation } from "shared/explanation.js";
import { TINY, counted, outOf, rounded, titled } from "shared/format.js";

const MOST_CASES_NAMED = 5;

export const badge = ({ kind, words }) => make(`span.badge.${kind}`, words);

export function cost(marks) {
  if (marks < TINY) return make("span.cost.quiet", "costs no marks");
  return make("span.cost", `−${rounded(marks)} ${rounded(marks) === 1 ? "mark" : "marks"}`);
}

/** The cases that one cause fails. `outcome` is that of the first. */
export function lossCard(loss, outcome, ...actions) {
  const [first, ...others] = loss.cases.map((index) => cases[index]);
  const named = others.slice(0, MOST_CASES_NAMED).map((item) => item.fullName);
  if (others.length > named.length) named.push(`and ${others.length - named.length} more`);
  return make(
    "details.card.loss",
    make(
      "summary",
      make(
        "span.row",
        badge(outcome.badge),
        others.length > 0 && make("span.quiet", counted(loss.cases.length, "case")),
        outcome.badge.kind !== "error" && cost(loss.cost),
      ),
      make("b.name", first.fullName),
      make("span.message", prose(outcome.message)),
    ),
    explanation(outcome),
    others.length > 0 && make("ul.also", make("li", "It also fails:"), named.map((name) => make("li", name))),
    actions,
  );
}

/** `result` gives a question's `marks`, and a case's `badgeOf`, `scoreOf` and `bodyOf`. */
export function questionResult(question, result) {
  const failed = question.cases.filter((item) => result.badgeOf(item).kind !== "passed").length;
  const caseResult = (item) => {
    const element = disclosure(
      "details.case",
      [
        make(`i.cell.${result.badgeOf(item).kind}`, { title: result.badgeOf(item).words }),
        make("span.name", item.name),
        item.visibility !== "public" && make("span.quiet", item.visibility),
        make("span.score", outOf(result.scoreOf(item), item.worth)),
      ],
      () => result.bodyOf(item),
    );
    element.dataset.case = item.index;
    return element;
  };
  return make(
    "details.question",
    make(
      "summary",
      make("span.name", titled(question)),
      failed > 0 && make("span.quiet", `${failed} of ${question.cases.length} failed`),
      make("span.score", outOf(result.marks, question.worth)),
    ),
    question.isAllOrNothing && make("p.quiet", "Its marks need every case."),
    question.cases.map(caseResult),
  );
}

/** An outcome with its sentence, for a place that has no heading to hold that. */
export function wholeOutcome(outcome, ...more) {
  return make("div.outcome", make("p", prose(outcome.message ?? "This case passed.")), explanation(outcome), more);
}
