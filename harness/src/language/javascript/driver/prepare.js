// Loaded before every program, to make it behave the same on every machine.
"use strict";

const { isMainThread } = require("worker_threads");

if (isMainThread) {
  const { TURNMARK_RANDOM, TURNMARK_SEED, TURNMARK_WAITING, TURNMARK_WATCH } = process.env;
  require("./screen").steady();
  if (TURNMARK_WAITING !== undefined || require("tty").isatty(0)) {
    require("./keyboard").takeOver(TURNMARK_WAITING);
  }
  if (TURNMARK_RANDOM !== undefined) require("./chance").script(TURNMARK_RANDOM);
  else if (TURNMARK_SEED !== undefined) require("./chance").seed(TURNMARK_SEED);
  if (TURNMARK_WATCH !== undefined) require("./watch").start(JSON.parse(TURNMARK_WATCH));
  // A child that the program forks is not to be prepared again.
  process.execArgv = [];
}
