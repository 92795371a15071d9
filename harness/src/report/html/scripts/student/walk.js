// The way from student to student, through the list from which they were opened.

import { go, href } from "class/route.js";
import { selected, studentHref } from "class/selection.js";
import { needsAPerson } from "marking/needs.js";
import { button, keyHint, make } from "shared/dom.js";

export class Walk {
  constructor(student, params) {
    this.params = params;
    this.list = params.list ?? "students";
    this.students = selected(params);
    this.place = this.students.indexOf(student);
  }

  /** The queue goes forward to whoever still needs a person, but back to anyone, so that a mark can be checked. */
  step(by) {
    const ahead = this.students.slice(this.place + 1);
    const next = this.list === "queue" ? ahead.find((other) => needsAPerson(other, this.params.need)) : ahead[0];
    const student = by > 0 ? next : this.students[this.place - 1];
    go(student ? studentHref(student, this.params) : this.listHref());
  }

  listHref() {
    return href(this.list, { ...this.params, list: null });
  }

  controls() {
    return make(
      "div.row.walk",
      this.place >= 0 && make("span.quiet", `${this.place + 1} of ${this.students.length.toLocaleString("en")}`),
      button("button.previous", () => this.step(-1), "Previous", keyHint("p")),
      button("button.next", () => this.step(1), "Next", keyHint("n")),
      make("a.button.close", { href: this.listHref() }, "Close", keyHint("Esc")),
    );
  }
}
