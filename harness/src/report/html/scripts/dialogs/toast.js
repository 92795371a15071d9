// A line at the foot of the page that says what was just done, and may offer to undo it.

import { button, fill, make } from "shared/dom.js";

const MILLISECONDS_SHOWN = 10_000;
const element = make("div.toast", { role: "status" });
let timer;

export function toast(words, undo) {
  const onUndo = () => {
    undo();
    toast("Undone.");
  };
  document.body.append(fill(element, make("span", words), undo && button("button.plain", onUndo, "Undo")));
  clearTimeout(timer);
  timer = setTimeout(() => element.remove(), MILLISECONDS_SHOWN);
}
