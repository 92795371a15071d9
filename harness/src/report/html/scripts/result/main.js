// One submission's page: what went wrong, and then the marks.

import { cases, questions } from "shared/cases.js";
import { data } from "shared/data.js";
import { card, figure, make } from "shared/dom.js";
import { panel, picture } from "shared/explanation.js";
import { outOf, rounded } from "shared/format.js";
import { lossCard, questionResult, wholeOutcome } from "shared/results.js";

const passed = cases.filter((item) => item.outcome.badge.kind === "passed");
const drawn = cases.filter((item) => item.outcome.sheet);

function openLoss(loss) {
  return Object.assign(lossCard(loss, cases[loss.cases[0]].outcome), { open: true });
}

function result(question) {
  return questionResult(question, {
    marks: question.score,
    badgeOf: (item) => item.outcome.badge,
    scoreOf: (item) => item.score,
    bodyOf: (item) => wholeOutcome(item.outcome),
  });
}

const sheet = (item) => panel(item.fullName, picture(item.outcome.sheet, "Every scene of this case"));

document.body.append(
  make(
    "main.page.narrow",
    make(
      "header.heading",
      make("h1", data.suite),
      make(
        "dl.figures",
        figure("Marks", outOf(data.score, data.worth)),
        figure("Cases passed", outOf(passed.length, cases.length)),
      ),
    ),
    data.score === null && make("p.warning", "There is no total, because some cases could not be marked."),
    data.withheld > 0 && make("p.quiet", `Cases that you cannot see yet are worth ${rounded(data.withheld)} more.`),
    data.notes.map((note) => make("p.note", note)),
    data.losses.length === 0 && make("p.success", "Every case that was run passed."),
    data.losses.map(openLoss),
    card("Every question", questions.map(result)),
    drawn.length > 0 && card("Drawings", drawn.map(sheet)),
  ),
);
