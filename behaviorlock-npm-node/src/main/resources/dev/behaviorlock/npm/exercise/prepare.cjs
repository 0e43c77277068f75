'use strict';
// Prepares the sandbox for the next step, unobserved. `node prepare.cjs PACKAGE_DIRECTORY [keep]` puts the rewritten copies in the
// place of the package's files, and may keep the user's files aside. Without an argument it puts those back, since a forced call
// may have spoiled a setting that the package reads when it starts.
const { cpSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } = require('node:fs');
const { dirname } = require('node:path');
const { applyEdits } = require('../code/edits.cjs');

/** A write beside our scripts would count as tampering with them. */
const KEPT = '/tmp/.kept';
const USERS_PLACES = [String(process.env.HOME), '/work'];

/** @param {() => void} change which fails only where the package has made a place unusable for itself too */
function attempt(change) {
  try {
    change();
  } catch {
    // A file's branches then do not run, and the account says so.
  }
}

/** @param {string} directory */
const usersFilesIn = (directory) => readdirSync(directory).filter((name) => name !== 'node_modules');

/** @type {(from: string, to: string) => void} */
function copyUsersFiles(from, to) {
  const names = usersFilesIn(from);
  mkdirSync(to, { recursive: true });
  for (const name of usersFilesIn(to)) attempt(() => rmSync(`${to}/${name}`, { recursive: true }));
  for (const name of names) attempt(() => cpSync(`${from}/${name}`, `${to}/${name}`, { recursive: true, verbatimSymlinks: true }));
}

/** @param {string} root Copies are made from the published files, whatever an install script or an earlier step has done to those. */
function placeCopies(root) {
  /** @type {import('../code/workplan.cjs').Work} */
  const { files } = require(`${__dirname}/work.json`);
  for (const [index, { path, edits, text }] of files.entries()) {
    attempt(() => {
      const mode = statSync(root + path, { throwIfNoEntry: false })?.mode ?? 0o755;
      rmSync(root + path, { force: true, recursive: true });
      mkdirSync(dirname(root + path), { recursive: true });
      writeFileSync(root + path, applyEdits(text ?? readFileSync(`${__dirname}/published/${index}`, 'utf8'), edits), { mode });
    });
  }
}

const [root, keeps] = process.argv.slice(2);
if (root) placeCopies(root);
for (const place of !root || keeps ? USERS_PLACES : []) attempt(() => (root ? copyUsersFiles(place, KEPT + place) : copyUsersFiles(KEPT + place, place)));
