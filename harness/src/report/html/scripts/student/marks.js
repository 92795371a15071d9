// The column in which a tutor marks: the manual parts, and every change to this student's marks.

import { manualParts } from "class/model.js";
import { openAdjustment } from "dialogs/adjust.js";
import { button, card, fill, keyHint, make } from "shared/dom.js";
import { historyOf } from "student/history.js";
import { ITEM_KEYS, ManualPanel } from "student/manual.js";

export class Marks {
  history = make("ul.history");

  /** `onDone` is called when no manual part is left to mark. A tutor may be marking only the part that `need` names. */
  constructor(student, need, onDone) {
    this.student = student;
    this.panels = manualParts.map((part) => new ManualPanel(student, part, () => this.goOn(onDone)));
    this.wanted = this.panels.filter((panel) => !need || panel.part.name === need);
    for (const panel of this.panels) {
      panel.element.addEventListener("focusin", () => this.activate(panel));
      panel.element.addEventListener("click", () => panel.isFolded() && this.activate(panel));
    }
    const adjust = button("button.adjust", () => this.adjust(), "Give or take marks", keyHint("a"));
    this.element = make(
      "aside.stack",
      this.panels.map((panel) => panel.element),
      card("Changes", this.history, adjust),
    );
    this.activate(this.firstUnmarked() ?? this.wanted[0] ?? this.panels[0]);
    this.refresh();
  }

  firstUnmarked() {
    return this.wanted.find((panel) => !panel.isMarked());
  }

  /** The keys act on the active panel. */
  activate(panel) {
    this.active = panel;
    this.panels.forEach((other) => other.element.classList.toggle("active", other === panel));
  }

  turnTo(panel) {
    document.activeElement.blur();
    this.activate(panel);
    panel.element.scrollIntoView({ block: "nearest" });
  }

  goOn(onDone) {
    if (this.firstUnmarked()) this.turnTo(this.firstUnmarked());
    else onDone();
  }

  adjust() {
    openAdjustment(`Marks for ${this.student.label}`, [{ student: this.student }]);
  }

  /** Starts a new line of the comment, about a place in the code if one is given. */
  comment(place) {
    const box = this.active.comment;
    box.focus();
    if (place) box.value = `${box.value}\n${place}: `.trimStart();
    box.setSelectionRange(box.value.length, box.value.length);
  }

  keys() {
    const keys = { a: () => this.adjust() };
    if (!this.active) return keys;
    ITEM_KEYS.forEach((key, index) => (keys[key] = () => this.active.boxes[index]?.click()));
    return {
      ...keys,
      c: () => this.comment(),
      m: () => {
        this.active.mark.focus();
        this.active.mark.select();
      },
      d: () => this.active.finish(),
      r: () => this.turnTo(this.panels[(this.panels.indexOf(this.active) + 1) % this.panels.length]),
    };
  }

  refresh() {
    this.panels.forEach((panel) => panel.refresh());
    fill(this.history, historyOf(this.student));
  }
}
