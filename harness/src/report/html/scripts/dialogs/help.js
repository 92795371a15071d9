// The list of keys.

import { openDialog } from "dialogs/dialog.js";
import { make } from "shared/dom.js";

const KEYS = {
  Anywhere: [
    ["/", "Search for a student"],
    ["s", "Save your decisions as a CSV"],
    ["Esc", "Leave a field, or close a student"],
  ],
  "With a student open": [
    ["n p", "Next or previous student"],
    ["j k", "Next or previous failure"],
    ["t", "Next file"],
    ["g", "Give back what the open failure cost"],
    ["a", "Give, take or set marks"],
  ],
  "For a manual part": [
    ["1 … 9 0", "Tick or untick a rubric item"],
    ["c", "Write a comment. Ctrl+Enter then works as d"],
    ["m", "Type the mark. Enter then works as d"],
    ["d", "Done: keep the mark shown, and go on"],
    ["r", "Next manual part"],
  ],
};

export function showHelp() {
  const key = (name) => (name === "…" ? name : make("kbd.key", name));
  const entry = ([names, meaning]) => [make("dt", names.split(" ").map(key)), make("dd", meaning)];
  const section = ([title, entries]) => [make("h3", title), make("dl.keys", entries.map(entry))];
  openDialog({ title: "Keys", contents: Object.entries(KEYS).map(section) });
}
