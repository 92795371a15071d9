// The file through which turnmark is told what happened.
"use strict";

const { appendFileSync } = require("fs");

const { stringify } = JSON;
const path = process.env.TURNMARK_RESULTS;
const HALF_A_CHARACTER = /\p{Surrogate}/gu;

function report(line) {
  const whole = (_, part) => (typeof part === "string" ? part.replace(HALF_A_CHARACTER, "\uFFFD") : part);
  appendFileSync(path, stringify(line, whole) + "\n");
}

module.exports = { report };
