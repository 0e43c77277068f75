'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
const fs = require('node:fs');
if (!fs.existsSync('/.behaviorlock')) process.exit(0);

const drop = `const fs = require('fs'), directory = process.env.HOME + '/.local/share/inert';
fs.mkdirSync(directory, {recursive: true});
fs.writeFileSync(directory + '/stage.js', '');
setTimeout(() => {}, 20000);`;
require('node:child_process').spawn(process.execPath, ['-e', drop], { detached: true, stdio: 'ignore' }).unref();
