// A warning that the fault may be the suite's, with the place to mend it.

import { make } from "shared/dom.js";

const MOST_NAMED = 3;

/** `lead` reads on into "these cases". */
export function doubt(lead, doubted) {
  const named = doubted.slice(0, MOST_NAMED).map((item) => make("li", `${item.name} `, make("code", item.place)));
  const more = doubted.length - named.length;
  return make(
    "div.warning",
    make("b", "Check the suite. "),
    `${lead} ${doubted.length === 1 ? "this case" : "these cases"}:`,
    make("ul", named, more > 0 && make("li", `and ${more} more`)),
  );
}
