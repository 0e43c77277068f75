'use strict';
// Links commands as npm does after the preinstall scripts. The arguments are pairs of a link's path and its text.
// It is passed with `node -e`, since a preinstall script could rewrite a file, and this step is not observed.

const fs = require('node:fs');
const path = require('node:path');

for (let i = 1; i + 1 < process.argv.length; i += 2) {
  const [link, text] = process.argv.slice(i);
  const directory = path.dirname(link);
  const file = path.resolve(directory, text);
  try {
    fs.lstatSync(file);
    fs.mkdirSync(directory, { recursive: true });
    // A script may have put links in the way, and an unobserved step must not act through them.
    if (fs.realpathSync(directory) === directory) {
      fs.rmSync(link, { recursive: true, force: true });
      fs.symlinkSync(text, link);
    }
    if (fs.realpathSync(file) === file) fs.chmodSync(file, 0o755);
  } catch {
    // Like npm, pass over a command whose file is missing. Where npm would give up, the scripts are still observed.
  }
}
