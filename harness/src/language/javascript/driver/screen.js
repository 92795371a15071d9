// Standard output and standard error.
"use strict";

/** Plain text, written before the call returns. Node would otherwise lose what a full pipe had not yet taken. */
function steady() {
  for (const stream of [process.stdout, process.stderr]) {
    if (stream._handle && stream._handle.setBlocking) stream._handle.setBlocking(true);
    stream.isTTY = false;
  }
}

/** Calls `listener` with the bytes of each write, just before they are written. */
function listen(stream, listener) {
  const write = stream.write;
  stream.write = function (chunk, ...rest) {
    listener(Buffer.from(chunk));
    return write.call(this, chunk, ...rest);
  };
}

module.exports = { steady, listen };
