// Colouring code, by the comments, quotes and keywords of its language's lexicon.

import { make } from "shared/dom.js";

const literal = (text) => text.replace(/[.*+?^${}()|[\]\\/]/g, "\\$&");

/** What is never closed runs to the end of its line or file, so no text is searched twice. */
function tokenPattern(lexicon) {
  const [opening, closing] = lexicon.block_comment?.map(literal) ?? [];
  const comments = [`${literal(lexicon.line_comment)}.*`, ...(opening ? [`${opening}[^]*?(?:${closing}|$)`] : [])];
  const strings = [
    ...lexicon.long_quotes.map(literal).map((quote) => `${quote}(?:\\\\[^]|[^])*?(?:${quote}|$)`),
    ...lexicon.quotes.map(literal).map((quote) => `${quote}(?:\\\\.|[^${quote}\\n])*${quote}?`),
  ];
  const kinds = { comment: comments.join("|"), string: strings.join("|"), number: "\\d[\\w.]*", word: "#?[\\p{L}_][\\p{L}\\w]*" };
  const groups = Object.entries(kinds).map(([kind, pattern]) => `(?<${kind}>${pattern})`);
  return new RegExp([...groups, "[^]"].join("|"), "gu");
}

function* tokens(text, lexicon) {
  const keywords = new Set(lexicon.keywords.split(" "));
  for (const { 0: token, groups, index } of text.matchAll(tokenPattern(lexicon))) {
    if (!groups.word) yield { token, kind: Object.keys(groups).find((kind) => groups[kind]) };
    else if (keywords.has(token)) yield { token, kind: "keyword" };
    else yield { token, kind: text[index + token.length] === "(" && "call" };
  }
}

/** For each line, the nodes that show it. */
export function highlightedLines(text, lexicon) {
  const lines = [[]];
  for (const { token, kind } of lexicon ? tokens(text, lexicon) : [{ token: text }]) {
    token.split("\n").forEach((piece, index) => {
      if (index > 0) lines.push([]);
      const line = lines.at(-1);
      if (kind) line.push(make(`span.${kind}`, piece));
      else if (typeof line.at(-1) === "string") line.push(line.pop() + piece);
      else line.push(piece);
    });
  }
  return text.endsWith("\n") ? lines.slice(0, -1) : lines;
}
