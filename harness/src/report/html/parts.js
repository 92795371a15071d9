// What every page shares: making elements, and explaining one outcome. Data becomes text nodes, never markup.

const data = JSON.parse(document.getElementById("data").textContent);

/** `make("p.quiet", {title}, ...children)`. The attributes are optional, and empty children are skipped. */
function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value !== null) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const marks = (score, worth) => `${score ?? "?"} / ${worth}`;
const titled = (question) => (question.title ? `${question.id}: ${question.title}` : question.id);
const figure = (name, value) => make("div", make("dt", name), make("dd", value));
const badge = ({ kind, words }) => make(`span.badge.${kind}`, words);

/** A sentence in which `backticks` hold code. */
const prose = (text) => text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? make("code", part) : part));

/** The cause, what was given, the session, and the difference. */
function explanation({ message, details, kind, sheet }, hint) {
  const { given = [], excerpt, location } = details ?? {};
  return make(
    "div.explanation",
    message && make("p", prose(message)),
    given.map(([label, text]) => panel(label, make("pre", text))),
    details?.picture && panel("The drawing", picture(details.picture, "The drawing, with the fault marked")),
    sheet && panel("Every scene", picture(sheet, "Every scene of this case")),
    details && session(details),
    excerpt && panel("Error messages", make("pre", excerpt)),
    !excerpt && location && panel(`${location.file}, line ${location.line}`, make("pre", location.source)),
    hint && kind !== "passed" && kind !== "error" && make("p.hint", make("b", "Hint: "), prose(hint)),
  );
}

const panel = (label, ...contents) => make("figure", make("figcaption", label), make("div.screen", contents));

/** As an image, an SVG can run no script and load nothing. */
const picture = ({ svg }, alt) => make("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt });

function session({ session = [], earlier_lines: earlier, difference }) {
  if (!session.length && !difference) return null;
  const typed = (input) => [make("kbd", input === "end" ? "(the end of input)" : input.line || "↵"), "\n"];
  const turns = session.map((turn) => [turn.shown, turn.typed && typed(turn.typed)]);
  const label = session.some((turn) => turn.typed) ? "The session, with what was typed highlighted" : "The output";
  return panel(
    session.length ? label : "The difference",
    session.length > 0 && make("pre", earlier > 0 && make("span.quiet", `(${counted(earlier, "earlier line")})\n`), turns),
    difference && side("expected", difference.expected, difference.start, difference.expected_length),
    difference && side("actual", difference.actual, difference.start, difference.actual_length),
  );
}

function side(label, text, start, length) {
  const letters = [...(text ?? "")];
  const part = (from, to) => letters.slice(from, to).join("");
  const line = text
    ? [part(0, start), make("mark", part(start, start + length)), part(start + length)]
    : make("span.quiet", text === null ? "(nothing more)" : "(an empty line)");
  return make(`div.side.${label}`, make("span", label), make("pre", line));
}

/** One question of one submission. `body` gives a case's explanation, and is called when the case is opened. */
function questionResult(question, score, kindOf, body, isOpen = () => false) {
  const entry = (item) => {
    const hidden = item.visibility !== "public" && make("span.quiet", item.visibility);
    const line = [make(`i.cell.${kindOf(item).kind}`), make("span.name", item.name), hidden, badge(kindOf(item))];
    const element = make("details.case", make("summary", line));
    const fill = async () => element.append(await body(item));
    element.addEventListener("toggle", fill, { once: true });
    element.open = isOpen(item);
    return element;
  };
  const heading = make("h3", titled(question), make("span.score", marks(score, question.worth)));
  return make("section.question", heading, question.cases.map(entry));
}
