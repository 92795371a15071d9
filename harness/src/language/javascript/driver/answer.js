// Answers a case's steps, once the program has loaded or has run to its end. It is never told what is expected.
"use strict";

const { readFileSync } = require("fs");
const { isMainThread } = require("worker_threads");
const { report } = require("./results");
const screen = require("./screen");
const { Program, Missing } = require("./steps");
const values = require("./values");

const MOST_PRINTED = 1 << 20;

const { main, steps } = JSON.parse(readFileSync(process.env.TURNMARK_STEPS, "utf8"));
const program = new Program();
const progress = { step: null, printed: [], length: 0 };
const exit = process.reallyExit.bind(process);

function answerAll(entry) {
  if (progress.step !== null || !program.evaluate) return;
  program.source = readFileSync(entry, "utf8");
  program.shareExports();
  report({ event: "loaded" });
  answerFrom(0);
}

/** It waits only for a step that gives a promise, since a program that has called `process.exit` cannot wait. */
function answerFrom(first) {
  for (let index = first; index < steps.length; index++) {
    Object.assign(progress, { step: index, printed: [], length: 0 });
    const step = steps[index];
    let outcome;
    try {
      outcome = program.perform(step);
    } catch (thrown) {
      send(failure(thrown));
      continue;
    }
    if (outcome instanceof Promise) {
      const answer = outcome.then((settled) => success(step, settled), failure);
      answer.then(send).then(() => answerFrom(index + 1));
      return;
    }
    send(success(step, outcome));
  }
  exit(0);
}

function success(step, outcome) {
  const answer = { value: step.discard ? null : values.encode(outcome.value), private: outcome.private };
  try {
    return { ...answer, type: values.typeName(outcome.value), shows: step.show ? values.show(outcome.value) : undefined };
  } catch (thrown) {
    return failure(thrown);
  }
}

function failure(thrown) {
  if (thrown instanceof Missing) return { missing: thrown.names };
  if (!(thrown instanceof Error)) return { raised: { type: "throw", message: values.show(thrown) } };
  const [type, ...bases] = values.classNames(thrown);
  return { raised: { type, bases: [thrown.name, ...bases].map(String), message: String(thrown.message), trace: String(thrown.stack) } };
}

function send(answer) {
  report({ ...answer, printed: Buffer.concat(progress.printed).toString() });
  if (answer.missing) exit(0);
}

if (isMainThread) {
  Object.defineProperty(globalThis, "$turnmark", { value: (evaluate) => (program.evaluate = evaluate) });
  screen.listen(process.stdout, (bytes) => {
    if (progress.length < MOST_PRINTED) progress.printed.push(bytes);
    progress.length += bytes.length;
  });
}
if (isMainThread && main) {
  const entry = process.argv[1];
  process.on("exit", (status) => status === 0 && answerAll(entry));
  // The keyboard's listener comes first, and has given the program more to do if it was waiting for a line.
  process.on("beforeExit", () => process.getActiveResourcesInfo().includes("Immediate") || answerAll(entry));
}

module.exports = { answerAll, progress };
