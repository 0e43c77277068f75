'use strict';
// Node's runner takes exit code 0 for a pass, even from a file that called process.exit(0) before its tests ran.
// This is loaded before each test file, and vouches for the file only when its event loop ran out of work.
const { writeSync } = require('node:fs');
const { isMainThread } = require('node:worker_threads');

const nonce = process.env.BEHAVIORLOCK_RUN;
if (nonce && isMainThread && process.env.NODE_TEST_CONTEXT) {
  // Without the nonce, this file does nothing in the processes that the tests start.
  delete process.env.BEHAVIORLOCK_RUN;
  const mark = `\n${nonce}:${Buffer.from(process.argv[1]).toString('hex')};\n`;
  let drained = false;
  process.once('beforeExit', () => {
    drained = true;
  });
  process.once('exit', () => {
    if (drained) writeSync(1, mark);
  });
}
