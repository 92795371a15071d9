// A class's report: shows the view that the address names, and hands it the keys.
// A view gives its `element`, `title` and `tab`. It may give `keys`, and a `refresh` for when decisions change.

import { header, showHeader } from "class/header.js";
import { currentRoute, go, href, onRoute } from "class/route.js";
import { showHelp } from "dialogs/help.js";
import { unsavedCount } from "marking/decisions.js";
import { saveDecisions } from "marking/saving.js";
import { onKeptChange } from "marking/storage.js";
import { data } from "shared/data.js";
import { fill, make } from "shared/dom.js";
import { studentView } from "student/view.js";
import { decisionsView } from "views/decisions.js";
import { failureView } from "views/failure.js";
import { galleryView } from "views/gallery.js";
import { overview } from "views/overview.js";
import { queueView } from "views/queue.js";
import { studentsView } from "views/students.js";

const VIEWS = new Map([
  ["", overview],
  ["overview", overview],
  ["students", studentsView],
  ["student", studentView],
  ["failure", failureView],
  ["queue", queueView],
  ["gallery", galleryView],
  ["decisions", decisionsView],
]);

const main = make("main", { tabindex: -1 });
/** How far each entry of the history was scrolled. */
const scrolls = new Map();
let view;

function show() {
  const route = currentRoute();
  view = VIEWS.get(route.view)?.(route) ?? nothingHere();
  document.title = `${view.title} · ${data.suite}`;
  showHeader(view.tab);
  fill(main, view.element).focus({ preventScroll: true });
  if (!history.state) history.replaceState({ entry: Math.random() }, "");
  scrollTo(0, scrolls.get(history.state.entry) ?? 0);
}

function nothingHere() {
  const words = "This report has nothing at that address. The link may be from before a regrade.";
  return { title: "Not found", element: make("div.page", make("p.note", words)) };
}

function search() {
  if (!document.getElementById("search")) go(href("students"));
  document.getElementById("search").select();
}

function onKey(event) {
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
  if (event.target.matches("input:not([type=checkbox]), textarea, select")) {
    if (event.key === "Escape") main.focus({ preventScroll: true });
    return;
  }
  const keys = { "/": search, "?": showHelp, s: saveDecisions, ...view.keys };
  if (event.ctrlKey || event.metaKey || event.altKey || !keys[event.key]) return;
  event.preventDefault();
  // A key that is held down must not mark student after student.
  if (!event.repeat) keys[event.key]();
}

history.scrollRestoration = "manual";
document.body.append(header, main);
addEventListener("keydown", onKey);
addEventListener("scroll", () => scrolls.set(history.state?.entry, scrollY));
addEventListener("beforeunload", (event) => {
  if (unsavedCount() > 0 || document.querySelector("dialog[open] textarea")?.value) event.preventDefault();
});
onRoute(show);
onKeptChange(() => {
  showHeader(view.tab);
  view.refresh?.();
});
show();
