// Standard input in a dialogue. Node polls its input, which says nothing of whether the program is ready for a line.
// This one reads only when the program has asked a question, or has nothing else left to do.
"use strict";

const fs = require("fs");
const readline = require("readline");
const { Readable } = require("stream");

const LONGEST_READ = 65536;
const NEWLINE = 10;

/** `sign`, if there is one, is printed before each read that starts a line. */
function takeOver(sign) {
  if (sign !== undefined) announceReads(sign);
  const input = new Readable({ read() {} });
  Object.assign(input, { fd: 0, isTTY: true, setRawMode: () => input, ref: () => input, unref: () => input });
  Object.defineProperty(process, "stdin", { value: input, configurable: true, enumerable: true });

  let hasEnded = false;
  function readLine() {
    const isHeard = input.readableFlowing === true || input.listenerCount("readable") > 0;
    if (hasEnded || !isHeard || input.destroyed) return;
    const buffer = Buffer.alloc(LONGEST_READ);
    const length = fs.readSync(0, buffer, 0, buffer.length, null);
    hasEnded = length === 0;
    setImmediate(() => input.push(hasEnded ? null : buffer.subarray(0, length)));
  }
  process.on("beforeExit", readLine);

  let isDue = false;
  function readSoon() {
    if (!isDue) {
      setImmediate(() => {
        isDue = false;
        readLine();
      });
    }
    isDue = true;
  }
  for (const { Interface } of [readline, readline.promises].filter(Boolean)) {
    const question = Interface.prototype.question;
    Interface.prototype.question = Object.assign(function (...given) {
      if (this.input === input) readSoon();
      return question.apply(this, given);
    }, question);
  }
}

function announceReads(sign) {
  const readSync = fs.readSync;
  let isWithinLine = false;
  fs.readSync = function (descriptor, buffer, ...rest) {
    if (descriptor !== 0) return readSync.call(this, descriptor, buffer, ...rest);
    if (!isWithinLine) fs.writeSync(1, sign);
    const length = readSync.call(this, descriptor, buffer, ...rest);
    const start = typeof rest[0] === "number" ? rest[0] : 0;
    isWithinLine = length > 0 && buffer[start + length - 1] !== NEWLINE;
    return length;
  };
}

module.exports = { takeOver };
