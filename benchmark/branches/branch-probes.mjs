// Counts how many changed branches of real updates run, by probes in the trace. See ../README.md.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { cachedDirectory, pack, published, UPDATES, WORK } from './inputs.mjs';
import { addProbes, PROBE_IN_TRACE } from './probes.mjs';
import { diff, measureAll, OPTIONS, printRow, share } from './runs.mjs';

const TARGET = 0.9;
const { values: options } = parseArgs({ options: OPTIONS });
const method = ['probes.mjs', 'syntax.mjs'].map((file) => fs.readFileSync(path.join(import.meta.dirname, file), 'utf8'));

/** @param {import('./inputs.mjs').Update} update */
function prepare(update) {
  return cachedDirectory(`probed/${update.name}`, [update, method], async (directory) => {
    const oldFiles = await published(update.name, update.old);
    const newFiles = await published(update.name, update.new);
    const { oldEdits, newEdits, probes } = addProbes(oldFiles, newFiles);
    await pack(oldFiles, oldEdits, path.join(directory, 'old.tgz'));
    await pack(newFiles, newEdits, path.join(directory, 'new.tgz'));
    fs.writeFileSync(path.join(directory, 'probes.json'), JSON.stringify(probes));
  });
}

/** @param {string} output */
function probesInTraces(output) {
  const traces = fs.readdirSync(output, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.strace'));
  const calls = traces.flatMap((file) => [...fs.readFileSync(path.join(output, file), 'latin1').matchAll(PROBE_IN_TRACE)]);
  return new Set(calls.map(([, number]) => Number(number)));
}

/** @param {import('./inputs.mjs').Update} update */
async function measure(update) {
  const input = await prepare(update);
  const output = path.join(WORK, 'branch-probes', update.name);
  const { exit, seconds, report } = await diff(options.command, `${input}/old.tgz`, `${input}/new.tgz`, output);
  /** @type {import('./probes.mjs').Probe[]} */
  const probes = JSON.parse(fs.readFileSync(path.join(input, 'probes.json'), 'utf8'));
  const traced = probesInTraces(output);
  const unseen = probes.filter(({ number }) => !traced.has(number));
  const lines = unseen.map(({ number, file, line, kind }) => `probe ${number}\t${file}:${line}\t${kind}\n`);
  fs.writeFileSync(path.join(output, 'unseen.tsv'), lines.join(''));
  const counts = {
    probes: probes.length,
    seen: probes.length - unseen.length,
    reported: report?.summary.changedBranches,
    reportedRun: report?.summary.changedBranchesRun,
  };
  printRow(...Object.values(counts), exit, seconds, `${update.name} ${update.old} -> ${update.new}`, update.shape);
  return { ...counts, finished: report !== undefined && (exit === 0 || exit === 1) };
}

printRow('probes', 'seen', 'report', 'ran', 'exit', 'seconds', 'update', 'shape');
const rows = UPDATES.filter(({ name, shape }) => [name, shape].some((text) => new RegExp(options.only).test(text)));
const results = await measureAll(rows, options.jobs, measure);
/** @param {'probes' | 'seen' | 'reported' | 'reportedRun'} column */
const total = (column) => results.reduce((sum, result) => sum + (result[column] ?? 0), 0);
const unfinished = results.filter(({ finished }) => !finished).length;
console.log(`\n${results.length} updates, ${unfinished} not observed to the end`);
console.log(`Probes seen in the traces: ${share(total('seen'), total('probes'))}`);
const meanShare = results.reduce((sum, { seen, probes }) => sum + seen / probes, 0) / results.length;
console.log(`With equal weight for each update: ${(100 * meanShare).toFixed(1)}%`);
console.log(`Changed branches run, by the reports: ${share(total('reportedRun'), total('reported'))}`);
console.log(`Reports, traces and unseen probes: ${path.join(WORK, 'branch-probes')}`);
process.exitCode = unfinished === 0 && total('seen') >= TARGET * total('probes') ? 0 : 1;
