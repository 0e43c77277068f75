// Prints what the programs on PATH are, as JSON. It runs in a sandbox to probe an image, and on the host to label the
// image that is made from the host's files.
'use strict';

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

/** @type {(name: string) => string | undefined} */
function find(name) {
  const found = (process.env.PATH ?? '').split(':').map((directory) => path.join(directory, name)).find(fs.existsSync);
  return found && fs.realpathSync(found);
}

/** @type {Record<string, {path: string, version: string}>} */
const tools = { node: { path: process.execPath, version: process.versions.node } };

const npm = find('npm');
if (npm?.endsWith('/npm-cli.js')) {
  tools.npm = { path: npm, version: JSON.parse(fs.readFileSync(path.join(npm, '../../package.json'), 'utf8')).version };
}
const sh = find('sh');
if (sh) tools.sh = { path: sh, version: '' };

const strace = find('strace');
const version = strace && /version (\S+)/.exec(execFileSync(strace, ['-V'], { encoding: 'utf8' }))?.[1];
const libc = fs.readFileSync('/proc/self/maps', 'utf8').includes('/ld-musl-') ? 'musl' : 'glibc';

process.stdout.write(JSON.stringify({ tools, libc, tracer: `strace ${version}` }));
