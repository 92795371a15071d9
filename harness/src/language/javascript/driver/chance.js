// Seeds or scripts `Math.random` and `crypto.randomInt`.
"use strict";

const { report } = require("./results");

function script(draws) {
  const left = draws.split(",").filter(Boolean).map(Number).reverse();
  const exit = process.reallyExit.bind(process);
  takeOver(() => {
    if (left.length === 0) {
      report({ event: "out_of_draws" });
      exit(0);
    }
    return left.pop();
  });
}

/** A linear congruential generator of 64 bits, of which the top 53 are used. */
function seed(text) {
  let state = BigInt(text);
  takeOver(() => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 11n) / 2 ** 53;
  });
}

function takeOver(draw) {
  Math.random = draw;
  require("crypto").randomInt = (first, second) => {
    const [least, bound] = second === undefined ? [0, first] : [first, second];
    return least + Math.floor(draw() * (bound - least));
  };
  require("module").syncBuiltinESMExports();
}

module.exports = { script, seed };
