// Marking one manual part. Every tick and keystroke is recorded at once, so there is nothing to confirm.

import { manualParts } from "class/model.js";
import { askName, withName } from "dialogs/name.js";
import { decide, inForce } from "marking/decisions.js";
import { isSamePerson, marksOf, readAmount } from "marking/rows.js";
import { markingOf, rowOf, rubricMarks } from "marking/rubric.js";
import { tutor } from "marking/storage.js";
import { button, fill, keyHint, make } from "shared/dom.js";
import { rounded, signed } from "shared/format.js";

export const ITEM_KEYS = [..."1234567890"];

export class ManualPanel {
  state = make("p.quiet.state");
  doneLabel = make("span");
  /** Takes the marking back to how it was before the tutor began to type a mark. */
  undoTyping = null;

  /** `onDone` is called when the tutor has finished with this part. */
  constructor(student, part, onDone) {
    Object.assign(this, { student, part, onDone });
    this.boxes = part.rubric.map((item) => make("input", { type: "checkbox", onchange: () => this.toggle(item) }));
    this.mark = this.field("input.mark", { inputmode: "decimal", "aria-label": `Mark for ${part.name}` }, () => this.readMark());
    this.comment = this.field("textarea", { rows: 3, placeholder: "Comment for the student (c)", "aria-label": "Comment" }, () =>
      this.record({ comment: this.comment.value }),
    );
    const itemRow = (item, index) =>
      make("label", this.boxes[index], make("span.name", item.name), make("span.score", signed(item.marks)), ITEM_KEYS[index] && keyHint(ITEM_KEYS[index]));
    this.element = make(
      "section.card.manual",
      make("div.row", make("h2.name", part.name), this.mark, make("span.quiet", `/ ${rounded(part.worth)}`), keyHint("m")),
      make("div.rubric", part.rubric.map(itemRow)),
      this.comment,
      this.state,
      button("button.primary.done", () => this.finish(), this.doneLabel, keyHint("d")),
    );
  }

  field(selector, attributes, oninput) {
    const onkeydown = (event) => {
      if (event.key !== "Enter" || !(element === this.mark || event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      if (!event.repeat) this.finish();
    };
    const onfocus = () => {
      if (tutor.get()) return;
      // Otherwise closing the dialog would bring the focus back here, and open it again.
      element.blur();
      askName(() => element.focus());
    };
    const element = make(selector, { ...attributes, oninput, onkeydown, onfocus, onblur: () => this.refresh() });
    return element;
  }

  /** The tutor's own row, or else someone else's. */
  row() {
    const rows = inForce(this.student).filter((row) => row.part === this.part.name && row.set);
    return rows.find((row) => isSamePerson(row.by, tutor.get())) ?? rows[0];
  }

  fromFile() {
    return this.student.manual[manualParts.indexOf(this.part)];
  }

  /** Only the active part shows its rubric, so that the tutor never has to scroll to it. */
  isFolded() {
    return !this.element.classList.contains("active");
  }

  isMarked() {
    return Boolean(this.row()) || this.fromFile() !== null;
  }

  marking() {
    if (this.row()) return markingOf(this.part, this.row());
    return { marks: this.fromFile() ?? rubricMarks(this.part, []), ticked: [], comment: "" };
  }

  record(changes) {
    return decide([rowOf(this.student, this.part, { ...this.marking(), ...changes }, tutor.get())]);
  }

  toggle(item) {
    this.refresh();
    withName(() => {
      const before = this.marking().ticked;
      const ticked = this.part.rubric.filter((other) => before.includes(other) !== (other === item));
      this.record({ ticked, marks: rubricMarks(this.part, ticked) });
    });
  }

  readMark() {
    const amount = readAmount(this.mark.value);
    const marks = amount && marksOf(amount, this.part.worth);
    const fits = amount !== null && marks <= this.part.worth;
    this.mark.setCustomValidity(fits ? "" : `Write a mark from 0 to ${rounded(this.part.worth)}.`);
    if (fits) {
      const undo = this.record({ marks });
      this.undoTyping ??= undo;
      return;
    }
    // On the way to 11 out of 10 there was a 1, which nobody meant.
    this.undoTyping?.();
    if (this.mark.value) this.mark.reportValidity();
  }

  finish() {
    if (!this.mark.reportValidity()) return;
    if (this.isMarked()) return this.onDone();
    withName(() => {
      this.record({});
      this.onDone();
    });
  }

  /** The field that is being typed in is left alone. */
  refresh() {
    const { marks, ticked, comment } = this.marking();
    this.boxes.forEach((box, index) => (box.checked = ticked.includes(this.part.rubric[index])));
    if (document.activeElement !== this.comment) this.comment.value = comment;
    if (document.activeElement !== this.mark) {
      this.mark.value = this.isMarked() ? rounded(marks) : "";
      this.mark.setCustomValidity("");
      this.undoTyping = null;
    }
    const unmarked = this.isMarked() ? "Marked in a file given to --manual." : "Not marked yet.";
    fill(this.state, this.row() ? `Marked by ${this.row().by}.` : unmarked);
    fill(this.doneLabel, this.isMarked() ? "Done" : `Give ${rounded(marks)} and go on`);
  }
}
