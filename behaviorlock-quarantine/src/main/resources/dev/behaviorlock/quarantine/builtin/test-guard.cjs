'use strict';
// Node's runner takes exit code 0 for a pass, even from a file that called process.exit(0) before its tests ran.
// This is loaded before each test file, and vouches for the file only when its event loop ran out of work.
const { writeSync } = require('node:fs');
const { isMainThread } = require('node:worker_threads');

const nonce = process.env.BEHAVIORLOCK_RUN;
if (nonce && isMainThread && process.env.NODE_TEST_CONTEXT) {
  // Neither the tests nor the processes that they start are to see the nonce or load this file.
  delete process.env.BEHAVIORLOCK_RUN;
  process.execArgv = process.execArgv.filter((argument) => !argument.endsWith(__filename));
  const mark = `\n${nonce}:${Buffer.from(process.argv[1]).toString('hex')};\n`;
  let drained = false;
  process.once('beforeExit', () => {
    drained = true;
  });
  process.once('exit', () => {
    if (drained) writeSync(1, mark);
  });
}
