// The column that says what went wrong for one student: each failure with its cost, and then every question.

import { badgeOf, failures, hasRun, scoreOf } from "class/model.js";
import { amendRoute, href } from "class/route.js";
import { outcomeOf, stored } from "class/stored.js";
import { openAdjustment } from "dialogs/adjust.js";
import { inForce } from "marking/decisions.js";
import { standing } from "marking/totals.js";
import { cases, questions } from "shared/cases.js";
import { button, card, fill, keyHint, make } from "shared/dom.js";
import { session } from "shared/explanation.js";
import { TINY, counted, outOf } from "shared/format.js";
import { lossCard, questionResult, wholeOutcome } from "shared/results.js";

export class Losses {
  element = make("div.stack");
  /** For each failure: its `card`, the cases that it `failed`, and the first one's `outcome`. */
  entries = [];

  /** `onCase` is called with a case and its outcome when the reader turns to it. */
  constructor(student, onCase) {
    this.student = student;
    this.onCase = onCase;
  }

  async load({ losses }) {
    if (!hasRun(this.student)) return;
    this.entries = await Promise.all(losses.map((loss) => this.entry(loss)));
    this.results = questions.map((question) => this.result(question));
    const cards = this.entries.map((entry) => entry.card);
    fill(this.element, cards.length ? cards : make("p.success", "Every case passed."), card("Every question", this.results));
    this.refresh();
  }

  async entry(loss) {
    const failed = loss.cases.map((index) => cases[index]);
    const outcome = await outcomeOf(this.student, failed[0]);
    const entry = { failed, outcome, canGiveBack: failed.some((item) => item.worth > TINY) };
    const giveBack = entry.canGiveBack && button("button.give", () => this.giveBack(entry), "Give marks back", keyHint("g"));
    entry.card = lossCard(loss, outcome, make("p.row", giveBack, this.othersLink(failed[0])));
    entry.adjusted = make("span.badge.passed", "adjusted");
    entry.card.querySelector(".badge").after(entry.adjusted);
    entry.card.firstChild.addEventListener("click", (event) => {
      event.preventDefault();
      if (entry.card.open) entry.card.open = false;
      else this.turnTo(entry);
    });
    return entry;
  }

  othersLink(item) {
    const isOwn = (member) => member.student.first === this.student.first && member.cases.includes(item.index);
    const failure = failures.find(({ members }) => members.length > 1 && members.some(isOwn));
    return failure && make("a", { href: href("failure", { id: failure.id }) }, `${counted(failure.members.length, "student")} fail this way`);
  }

  result(question) {
    const element = questionResult(question, {
      marks: null,
      badgeOf: (item) => badgeOf(this.student, item),
      scoreOf: (item) => scoreOf(this.student, item),
      bodyOf: (item) => this.caseBody(item),
    });
    element.addEventListener("click", async ({ target }) => {
      const row = target.closest(".case:not([open]) > summary")?.parentElement;
      if (row) this.onCase(cases[row.dataset.case], await outcomeOf(this.student, cases[row.dataset.case]));
    });
    return element;
  }

  async caseBody(item) {
    const outcome = await outcomeOf(this.student, item);
    const matched = outcome.badge.kind === "passed" && session({ session: await stored(item.session) });
    return wholeOutcome(outcome, matched && [make("p.quiet", "It matched what the case expects:"), matched]);
  }

  /** Opens the case with this name, or else the costliest failure. Gives the case that it opened, if any. */
  openFirst(fullName) {
    const item = hasRun(this.student) && cases.find((own) => own.fullName === fullName);
    const entry = item ? this.entries.find(({ failed }) => failed[0] === item) : this.entries[0];
    if (entry) {
      this.open(entry);
      if (item) entry.card.scrollIntoView({ block: "nearest" });
      return entry.failed[0];
    }
    if (!item) return null;
    const row = this.element.querySelector(`[data-case="${item.index}"]`);
    row.open = row.parentElement.open = true;
    row.scrollIntoView({ block: "center" });
    return item;
  }

  open(entry) {
    this.current = entry;
    this.entries.forEach((other) => (other.card.open = other === entry));
  }

  turnTo(entry) {
    this.open(entry);
    entry.card.scrollIntoView({ block: "nearest" });
    amendRoute({ case: entry.failed[0].fullName });
    this.onCase(entry.failed[0], entry.outcome);
  }

  step(by) {
    const entry = this.entries[this.entries.indexOf(this.current) + by];
    if (entry) this.turnTo(entry);
  }

  giveBack(entry = this.current) {
    if (!entry?.canGiveBack) return;
    const title = `Marks for ${this.student.label}, in ${counted(entry.failed.length, "case")}`;
    openAdjustment(title, [{ student: this.student, failed: entry.failed }]);
  }

  refresh() {
    const adjusted = new Set(inForce(this.student).map((row) => row.part));
    for (const entry of this.entries) entry.adjusted.hidden = !entry.failed.some((item) => adjusted.has(item.fullName));
    const marks = standing(this.student).questions;
    this.results?.forEach((result, index) => fill(result.querySelector(".score"), outOf(marks[index], questions[index].worth)));
  }
}
