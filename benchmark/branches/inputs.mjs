// Fetches real updates and keeps the tarballs that the benchmarks make of them. No package code runs here.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';

/** @typedef {{ name: string, old: string, new: string, shape: string }} Update */

export const ROOT = path.resolve(import.meta.dirname, '../..');
export const WORK = path.join(ROOT, 'target/branch-benchmarks');

/** The date as of which dependencies are resolved. */
export const BEFORE = '2025-07-01';

export const run = promisify(execFile);

/** @type {Update[]} */
export const UPDATES = fs
  .readFileSync(path.join(import.meta.dirname, 'updates.tsv'), 'utf8')
  .trim()
  .split('\n')
  .slice(1)
  .map((line) => line.split('\t'))
  .map(([name, old, next, shape]) => ({ name, old, new: next, shape }));

/** @type {Map<string, Promise<string>>} */
const directories = new Map();

/**
 * A directory that is filled once for the same ingredients, and kept for later runs.
 * @param {string} name
 * @param {unknown} ingredients everything that its content depends on
 * @param {(directory: string) => Promise<unknown>} fill
 */
export function cachedDirectory(name, ingredients, fill) {
  const digest = createHash('sha256').update(JSON.stringify(ingredients)).digest('hex').slice(0, 12);
  const directory = path.join(WORK, 'inputs', `${name}-${digest}`);
  const create = async () => {
    if (!fs.existsSync(directory)) {
      fs.mkdirSync(path.dirname(directory), { recursive: true });
      const draft = fs.mkdtempSync(`${directory}-draft-`);
      await fill(draft);
      fs.renameSync(draft, directory);
    }
    return directory;
  };
  const ready = directories.get(directory) ?? create();
  directories.set(directory, ready);
  return ready;
}

/**
 * The directory that holds the files of a published version.
 * @param {string} name
 * @param {string} version
 */
export async function published(name, version) {
  const directory = await cachedDirectory(`published/${name}`, version, async (cwd) => {
    const { stdout } = await run('npm', ['pack', '--ignore-scripts', '--silent', `${name}@${version}`], { cwd });
    await run('tar', ['-xzf', stdout.trim(), '--one-top-level=package', '--strip-components=1'], { cwd });
  });
  return path.join(directory, 'package');
}

/**
 * Writes the tarball of a package in which some files are replaced or added.
 * @param {string} source the package's directory, which stays as it is
 * @param {Record<string, string>} edits text by relative path
 * @param {string} tarball
 */
export async function pack(source, edits, tarball) {
  const stage = `${tarball}.files`;
  fs.cpSync(source, path.join(stage, 'package'), { recursive: true });
  for (const [file, text] of Object.entries(edits)) {
    fs.writeFileSync(path.join(stage, 'package', file), text);
  }
  await run('tar', ['-czf', tarball, '-C', stage, 'package']);
  fs.rmSync(stage, { recursive: true });
}
