// What the lists of students share: the search box, the page turner and a student's total.

import { amendRoute } from "class/route.js";
import { pendingFor } from "marking/decisions.js";
import { standing } from "marking/totals.js";
import { button, fill, make } from "shared/dom.js";
import { rounded } from "shared/format.js";

/** A list's parameters, which its address holds too. `show` runs after each change. */
export class ListState {
  constructor(params, show) {
    this.params = params;
    this.show = show;
  }

  /** Any change but a turn of the page goes back to the first page. */
  change(changes) {
    const all = { page: undefined, ...changes };
    this.params = { ...this.params, ...all };
    amendRoute(all);
    this.show();
  }
}

/** Enter opens the first student that the list shows. */
export function searchBox(state) {
  const label = "Search by name, id or group";
  return make("input", {
    id: "search",
    type: "search",
    value: state.params.search,
    placeholder: label,
    "aria-label": label,
    oninput: ({ target }) => state.change({ search: target.value }),
    onkeydown: ({ key }) => key === "Enter" && document.querySelector("main a.student")?.click(),
  });
}

/** `pageOf` gives the part of a list that is on the current page. */
export function pager(state, size) {
  const status = make("span.quiet.shown", { role: "status" });
  let page = 1;
  const turn = (by) => {
    state.change({ page: page + by });
    scrollTo(0, 0);
  };
  const previous = button("button.previous", () => turn(-1), "Previous");
  const next = button("button.next", () => turn(1), "Next");

  function pageOf(items) {
    const last = Math.max(Math.ceil(items.length / size), 1);
    page = Math.min(Math.max(parseInt(state.params.page) || 1, 1), last);
    const from = (page - 1) * size;
    const shown = items.slice(from, from + size);
    fill(status, items.length ? `${from + 1} to ${from + shown.length} of ${items.length.toLocaleString("en")}` : "Nobody");
    Object.assign(previous, { disabled: page === 1, hidden: last === 1 });
    Object.assign(next, { disabled: page === last, hidden: last === 1 });
    return shown;
  }

  return { element: make("div.row.pager", status, previous, next), pageOf };
}

export function totalOf(student) {
  const { total, soFar } = standing(student);
  const isChanged = pendingFor(student).length > 0;
  const mark = isChanged && make("i.changed", { title: "Changed here, and not applied yet" });
  if (total !== null) return make("span.score", mark, rounded(total));
  if (soFar !== null) return make("span.score.quiet", { title: "A manual part is not marked yet" }, mark, `${rounded(soFar)}+`);
  return make("span.score.quiet", mark, student.status === "missing" ? "missing" : "no mark");
}
