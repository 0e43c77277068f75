'use strict';
// Prints the manifest digest of the working directory, as the sandbox has it.
const { createHash } = require('node:crypto');
const fs = require('node:fs');

/**
 * @param {string} prefix empty, or a directory with its final slash
 * @returns {string[]} everything below it but directories
 */
function list(prefix) {
  return fs
    .readdirSync(`./${prefix}`, { withFileTypes: true })
    .flatMap((entry) => (entry.isDirectory() ? list(`${prefix}${entry.name}/`) : [prefix + entry.name]));
}

const manifest = createHash('sha256');
for (const file of list('').sort()) {
  const mode = fs.lstatSync(file).mode & 0o100 ? '100755' : '100644';
  manifest.update(`${mode} ${createHash('sha256').update(fs.readFileSync(file)).digest('hex')} ${file}\0`);
}
process.stdout.write(`sha256:${manifest.digest('hex')}`);
