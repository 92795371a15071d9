// The evidence for one outcome: what was given, the session, the difference, and the line to blame.

import { make, prose } from "shared/dom.js";
import { counted } from "shared/format.js";

export function explanation({ details, place, hint }) {
  const { given = [], difference, location, variables = [], excerpt, picture: drawing } = details ?? {};
  return make(
    "div.explanation",
    given.map(([label, text]) => panel(label, make("pre", text))),
    drawing && panel("The drawing", picture(drawing, "The drawing, with the fault marked")),
    details && session(details),
    difference?.grid && grids(difference.grid),
    location && panel(place, make("pre.blamed", location.source), values(variables)),
    excerpt && panel("Error messages", make("pre", excerpt)),
    hint && make("p.hint", make("b", "Hint: "), prose(hint)),
  );
}

export const panel = (label, ...contents) => make("figure", make("figcaption", label), make("div.screen", contents));

/** As an image, an SVG can run no script and load nothing. */
export const picture = ({ svg }, alt) => make("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt });

/** What the variables of the line to blame held. */
export function values(variables) {
  const lines = variables.map(({ name, value }) => `${name} = ${value}`);
  return lines.length > 0 && make("pre.values", lines.join("\n"));
}

export function session({ session: turns = [], earlier_lines: earlier, difference }) {
  if (!turns.length && !difference) return null;
  const typed = (input) => [make("kbd", input === "end" ? "(the end of input)" : input.line || "↵"), "\n"];
  const lines = make(
    "pre",
    earlier > 0 && make("span.quiet", `(${counted(earlier, "earlier line")})\n`),
    turns.map((turn) => [turn.shown, turn.typed && typed(turn.typed)]),
  );
  const label = turns.some((turn) => turn.typed) ? "The session, with what was typed highlighted" : "The output";
  return panel(
    turns.length ? label : "The difference",
    turns.length > 0 && make("div.session", lines),
    difference && side("expected", difference.expected, difference.start, difference.expected_length),
    difference && side("actual", difference.actual, difference.start, difference.actual_length),
  );
}

function side(label, text, start, length) {
  const letters = [...(text ?? "")];
  const part = (from, to) => letters.slice(from, to).join("");
  const line = text
    ? [part(0, start), length > 0 && make("mark", part(start, start + length)), part(start + length)]
    : make("span.quiet", text === null ? "(nothing more)" : "(an empty line)");
  return make(`div.side.${label}`, make("span", label), make("pre", line));
}

function grids({ expected, actual, wrong_rows: wrongRows }) {
  const row = (text, index) => make(wrongRows.includes(index) ? "div.differs" : "div", text || " ");
  const block = (label, rows) => panel(label, make(`pre.rows.${label}`, rows.map(row)));
  return make("div.grids", block("expected", expected), block("actual", actual));
}
