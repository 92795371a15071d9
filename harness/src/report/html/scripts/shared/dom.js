// Making elements. Data becomes text nodes, never markup.

/** `make("p.quiet", {title, onclick}, ...children)`. The attributes are optional, and empty children are skipped. */
export function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value || value === 0) element.setAttribute(name, value);
  }
  return fill(element, children);
}

/** Replaces what an element holds. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const button = (selector, onclick, ...children) => make(selector, { type: "button", onclick }, children);

/** The key that does what a control does. */
export const keyHint = (key) => make("kbd.key", { "aria-hidden": "true" }, key);

export const card = (title, ...children) => make("section.card", make("h2", title), children);

export const bar = (share) => make("span.bar", make("span", { style: `width: ${100 * share}%` }));

export const figure = (name, value) => make("div", make("dt", name), make("dd", value));

/** A `details` element whose body is made, perhaps by a promise, when it is first opened. */
export function disclosure(selector, summary, makeBody) {
  const element = make(selector, make("summary", summary));
  element.addEventListener("toggle", async () => element.append(await makeBody()), { once: true });
  return element;
}

/** A sentence in which backticks hold code. As in Markdown, a longer run of them holds code that has its own. */
export function prose(text) {
  const parts = [];
  let end = 0;
  for (const found of text.matchAll(/(``+) (.+?) \1(?!`)|`([^`]+)`/gs)) {
    parts.push(text.slice(end, found.index), make("code", found[2] ?? found[3]));
    end = found.index + found[0].length;
  }
  return [...parts, text.slice(end)];
}
