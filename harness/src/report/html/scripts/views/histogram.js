// The spread of totals. Each bar leads to its students.

import { href } from "class/route.js";
import { data } from "shared/data.js";
import { make } from "shared/dom.js";
import { TINY, counted, rounded } from "shared/format.js";

const MOST_BARS = 12;

export const rangeInWords = ({ from, under }) => (under ? `${from} to under ${under} marks` : "full marks");

/** Round steps, and a last range for full marks alone. */
function ranges() {
  const scale = 10 ** Math.floor(Math.log10(data.outOf / MOST_BARS || 1));
  const step = [1, 2, 5, 10].map((factor) => factor * scale).find((step) => data.outOf / step <= MOST_BARS);
  const edge = (index) => rounded(Math.min(index * step, data.outOf), 8);
  const count = Math.ceil(data.outOf / step - TINY);
  const below = Array.from({ length: count }, (_, index) => ({ from: String(edge(index)), under: edge(index + 1) }));
  return [...below, { from: String(edge(count)) }];
}

export function histogram(totals) {
  const countIn = ({ from, under = Infinity }) => totals.filter((total) => total + TINY >= from && total + TINY < under).length;
  const most = Math.max(...ranges().map(countIn));
  const column = (range) => {
    const count = countIn(range);
    const label = `${counted(count, "student")} with ${rangeInWords(range)}`;
    return make(
      "a",
      { href: count > 0 && href("students", range), title: label, "aria-label": label },
      make("span", count || ""),
      make("span.fill", { style: `height: ${(84 * count) / most}px` }),
      make("span.edge", rounded(Number(range.from))),
    );
  };
  return make("div.histogram", ranges().map(column));
}
