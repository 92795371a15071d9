// The bar at the top of every view: the tabs, who is marking, and whether their decisions are saved.

import { galleryCases } from "class/model.js";
import { href } from "class/route.js";
import { showHelp } from "dialogs/help.js";
import { askName } from "dialogs/name.js";
import { pendingDecisions, unsavedCount } from "marking/decisions.js";
import { queue } from "marking/needs.js";
import { saveDecisions } from "marking/saving.js";
import { isBrowserKeeping, tutor } from "marking/storage.js";
import { data } from "shared/data.js";
import { button, fill, make } from "shared/dom.js";
import { counted } from "shared/format.js";

export const header = make("header.top");

export function showHeader(currentTab) {
  const tab = (view, label, count) =>
    make(
      "a",
      { href: href(view), "aria-current": view === currentTab && "page" },
      label,
      count > 0 && make("span.count", count.toLocaleString("en")),
    );
  const decided = pendingDecisions().length;
  fill(
    header,
    make("b.suite", data.suite),
    make(
      "nav",
      tab("overview", "Overview"),
      tab("students", "Students"),
      tab("queue", "Queue", queue().length),
      galleryCases.length > 0 && tab("gallery", "Gallery"),
      tab("decisions", "Decisions", decided),
    ),
    make(
      "div.tools",
      tutor.get() && button("button.plain.tutor", () => askName(), tutor.get()),
      decided > 0 && saveButton(),
      button("button.plain.help", showHelp, "Keys"),
    ),
    unsavedCount() > 0 &&
      !isBrowserKeeping() &&
      make("p.warning", { role: "alert" }, "This browser cannot keep your decisions. Save them before you leave."),
  );
}

function saveButton() {
  const unsaved = unsavedCount();
  if (unsaved === 0) return button("button.save", saveDecisions, "✓ Saved");
  return button("button.save.primary", saveDecisions, `Save ${counted(unsaved, "decision")}`);
}
