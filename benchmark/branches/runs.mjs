// What both benchmarks share: their options, and runs of the command line as a black box.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { BEFORE, ROOT } from './inputs.mjs';

/**
 * The parts of a JSON report that the benchmarks read.
 * @typedef {{ reviewLevel: string, ruleId: string, behavior?: { target: string, arguments: string[] } }} Finding
 * @typedef {{ added: Finding[], summary: { changedBranches?: number, changedBranchesRun?: number } }} Report
 */

export const OPTIONS = /** @type {const} */ ({
  command: { type: 'string', default: process.env.BEHAVIORLOCK ?? `"${ROOT}/scripts/behaviorlock"` },
  only: { type: 'string', default: '' },
  jobs: { type: 'string', default: '1' },
});

/**
 * Compares two tarballs, and leaves `report.json`, `stderr.txt` and the directory `evidence` in `output`.
 * @param {string} command shell words that start the command line
 * @param {string} oldTarball
 * @param {string} newTarball
 * @param {string} output
 * @returns {Promise<{ exit: number | null, seconds: string, report?: Report }>}
 */
export async function diff(command, oldTarball, newTarball, output) {
  fs.rmSync(output, { recursive: true, force: true });
  fs.mkdirSync(output, { recursive: true });
  const reportFile = path.join(output, 'report.json');
  const words = ['diff', oldTarball, newTarball, '--deep', '--no-cache', '--before', BEFORE, '--format', 'json'];
  words.push('--output', reportFile, '--keep', path.join(output, 'evidence'));
  const errors = fs.openSync(path.join(output, 'stderr.txt'), 'w');
  const started = Date.now();
  const child = spawn('sh', ['-c', `${command} "$@"`, 'sh', ...words], { stdio: ['ignore', errors, errors] });
  const [exit] = await once(child, 'exit');
  fs.closeSync(errors);
  const report = fs.existsSync(reportFile) ? JSON.parse(fs.readFileSync(reportFile, 'utf8')) : undefined;
  return { exit, seconds: ((Date.now() - started) / 1000).toFixed(1), report };
}

/**
 * Measures each row, `jobs` at a time, and gives the results in the rows' order.
 * @template Row, Result
 * @param {Row[]} rows
 * @param {string} jobs
 * @param {(row: Row) => Promise<Result>} measure
 */
export async function measureAll(rows, jobs, measure) {
  if (!/^[1-9]\d*$/.test(jobs)) throw new Error(`--jobs takes a positive number, not "${jobs}".`);
  if (rows.length === 0) throw new Error('No row matches --only.');
  /** @type {Result[]} */
  const results = [];
  const queue = rows.entries();
  const work = async () => {
    for (const [index, row] of queue) results[index] = await measure(row);
  };
  await Promise.all(Array.from({ length: Number(jobs) }, work));
  return results;
}

/** @param {unknown[]} cells */
export function printRow(...cells) {
  console.log(cells.map((cell) => cell ?? '-').join('\t'));
}

/**
 * @param {number} part
 * @param {number} whole
 */
export function share(part, whole) {
  return whole === 0 ? 'none' : `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`;
}
