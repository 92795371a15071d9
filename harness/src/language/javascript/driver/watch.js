// In a rerun of a failed case, writes down the stack at the moment that turnmark asks about.
"use strict";

const { writeFileSync } = require("fs");
const { Worker, isMainThread } = require("worker_threads");
const screen = require("./screen");

/** A program that is still busy after this long is taken to be in the loop that had it stopped. */
const PATIENCE_MS = 700;
const findings = process.env.TURNMARK_FINDINGS;

function start(question) {
  Error.stackTraceLimit = 30;
  if (question.stopped) new Worker(__filename, { execArgv: [] }).unref();
  else watchPrinting(question);
}

function watchPrinting({ step, offset }) {
  let written = 0;
  const count = (bytes) => {
    if (step !== null && require("./answer").progress.step !== step) return;
    written += bytes.length;
    if (written > offset) {
      writeFileSync(findings, new Error().stack);
      process.reallyExit(0);
    }
  };
  screen.listen(process.stdout, count);
  const isDialogue = process.stdin.isTTY;
  if (isDialogue && step === null) screen.listen(process.stderr, count);
}

/** Only another thread can interrupt a loop. */
function pauseMainThread() {
  const session = new (require("inspector").Session)();
  const paths = new Map();
  session.connectToMainThread();
  session.on("Debugger.scriptParsed", ({ params }) => paths.set(params.scriptId, params.url));
  session.on("Debugger.paused", ({ params }) => {
    const frames = params.callFrames.map(({ location }) => `at ${paths.get(location.scriptId)}:${location.lineNumber + 1}`);
    writeFileSync(findings, frames.join("\n"));
    process.kill(process.pid, "SIGKILL");
  });
  session.post("Debugger.enable", () => session.post("Debugger.pause"));
  // Without a timer this thread would end before the answer came.
  setTimeout(() => {}, 10 * PATIENCE_MS);
}

if (!isMainThread) setTimeout(pauseMainThread, PATIENCE_MS);

module.exports = { start };
