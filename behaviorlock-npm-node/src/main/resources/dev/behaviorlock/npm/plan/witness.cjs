'use strict';
// Notes whether a caller's driver runs code of the package. System calls cannot tell, since reading a file looks like loading it.
const { Session } = require('node:inspector');
const { fileURLToPath } = require('node:url');
const { readFileSync } = require('node:fs');
const { note } = require('../notes.cjs');

/** The package's directory, with a final slash. @type {string} */
const directory = JSON.parse(readFileSync(`${__dirname}/witness.json`, 'utf8'));
let ran = false;

/** @param {string} file */
function loaded(file) {
  if (!ran && file.startsWith(directory) && !file.includes('/node_modules/', directory.length - 1)) {
    ran = true;
    note('witness', 'ran');
  }
}

note('witness', 'watching');

// V8 reports every script that it compiles, whichever loader asked for it.
const session = new Session();
session.connect();
session.on('Debugger.scriptParsed', ({ params: { url } }) => loaded(url.startsWith('file:///') ? fileURLToPath(url) : url));
session.post('Debugger.enable');
session.post('Debugger.setSkipAllPauses', { skip: true });

// A native addon is no script.
process.once('exit', () => Object.keys(require.cache).filter((file) => file.endsWith('.node')).forEach(loaded));
