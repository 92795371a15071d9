// Asking who is marking.

import { field, openDialog } from "dialogs/dialog.js";
import { tutor } from "marking/storage.js";
import { make } from "shared/dom.js";

export const nameInput = () => make("input", { name: "by", value: tutor.get(), required: true, pattern: ".*\\S.*" });

export function askName(then = () => {}) {
  const input = nameInput();
  openDialog({
    title: "Who is marking?",
    contents: [field("Your name", input), make("p.quiet", "It is kept with each decision, and the student sees it.")],
    action: "Go on",
    submit() {
      tutor.set(input.value.trim());
      then();
    },
  });
}

/** Runs `action` now, or once the tutor has given their name. */
export const withName = (action) => (tutor.get() ? action() : askName(action));
