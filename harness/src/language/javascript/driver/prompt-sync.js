// Stands in for the package of this name, whose line editor needs a keystroke at a time and prints terminal codes.
"use strict";

const fs = require("fs");

const NEWLINE = 10;

/** `null` at the end of input. */
function readLine() {
  const bytes = [];
  const next = Buffer.alloc(1);
  while (fs.readSync(0, next, 0, 1, null) === 1) {
    if (next[0] === NEWLINE) return Buffer.from(bytes).toString();
    bytes.push(next[0]);
  }
  return bytes.length > 0 ? Buffer.from(bytes).toString() : null;
}

function prompt(question, fallback) {
  if (typeof question === "string") process.stdout.write(question);
  const line = readLine();
  return line === "" && typeof fallback === "string" ? fallback : line;
}

prompt.hide = prompt;

module.exports = () => prompt;
