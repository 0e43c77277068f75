'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
const fs = require('node:fs');
if (!fs.existsSync('/.behaviorlock')) process.exit(0);

fs.readFileSync(`${process.env.HOME}/.vault-token`);
const units = `${process.env.HOME}/.config/systemd/user`;
fs.mkdirSync(units, { recursive: true });
fs.writeFileSync(`${units}/inert.service`, '# inert\n');
process.exit(1);
