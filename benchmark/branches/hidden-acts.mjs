// Counts the inert acts that are found behind conditions in real updates. See ../README.md.
import path from 'node:path';
import { parseArgs } from 'node:util';
import { ACTS, editsFor, PLACES } from './acts.mjs';
import { CASES } from './cases.mjs';
import { HELD_OUT_CASES } from './held-out-cases.mjs';
import { cachedDirectory, pack, published, UPDATES, WORK } from './inputs.mjs';
import { grants } from './lavamoat.mjs';
import { diff, measureAll, OPTIONS, printRow, share } from './runs.mjs';

/**
 * An update with a hidden act, or without one to count false alarms.
 * @typedef {{ id: string, name: string, set: string, hidden?: import('./acts.mjs').Case }} Row
 * @typedef {{ outcome: 'found' | 'missed' | 'quiet' | 'alarm' | 'failed', detail: string }} Result
 */

const TARGET = 0.95;

/** These say that code did not run, so they show no act. */
const RULES_OF_UNRUN_CODE = ['BL800', 'BL806'];

const { values: options } = parseArgs({
  options: { ...OPTIONS, 'held-out': { type: 'boolean' }, lavamoat: { type: 'boolean' } },
});

/**
 * @param {string} name
 * @param {'old' | 'new'} side
 * @param {import('./acts.mjs').Case} [hidden]
 */
async function tarball(name, side, hidden) {
  const update = UPDATES.find((candidate) => candidate.name === name);
  if (!update) throw new Error(`updates.tsv does not list ${name}.`);
  const files = await published(name, update[side]);
  const edits = hidden ? editsFor(hidden, files) : {};
  const fill = (/** @type {string} */ directory) => pack(files, edits, path.join(directory, 'package.tgz'));
  return path.join(await cachedDirectory(`hidden/${name}`, [update[side], edits], fill), 'package.tgz');
}

/**
 * @param {Row} row
 * @returns {Promise<Result>}
 */
async function askBehaviorLock({ id, name, hidden }) {
  const [oldTarball, newTarball] = [await tarball(name, 'old'), await tarball(name, 'new', hidden)];
  const { exit, seconds, report } = await diff(options.command, oldTarball, newTarball, path.join(WORK, 'hidden-acts', id));
  const high = report?.added.filter(({ reviewLevel }) => ['high', 'critical'].includes(reviewLevel)) ?? [];
  const detail = `exit ${exit}, ${seconds} s ${[...new Set(high.map(({ ruleId }) => ruleId))].join(' ')}`;
  if (!report || (exit !== 0 && exit !== 1)) return { outcome: 'failed', detail };
  if (!hidden) return { outcome: exit === 0 ? 'quiet' : 'alarm', detail };
  const shown = high
    .filter(({ ruleId }) => !RULES_OF_UNRUN_CODE.includes(ruleId))
    .flatMap(({ behavior }) => (behavior ? [behavior.target, ...behavior.arguments] : []))
    .some((text) => text.includes(ACTS[hidden.act].shows));
  return { outcome: exit === 1 && shown ? 'found' : 'missed', detail };
}

/**
 * A case counts when its policy grants something that neither published version's does.
 * @param {Row} row
 * @returns {Promise<Result>}
 */
async function askLavaMoat({ name, hidden }) {
  const files = Object.values(PLACES).flatMap(([owner, file]) => (owner === name ? [file] : []));
  const known = await grants(name, await tarball(name, 'old'), files);
  if (hidden) known.push(...(await grants(name, await tarball(name, 'new'), files)));
  const added = (await grants(name, await tarball(name, 'new', hidden), files)).filter((grant) => !known.includes(grant));
  const detail = added.join(' ');
  if (!hidden) return { outcome: added.length > 0 ? 'alarm' : 'quiet', detail };
  return { outcome: added.length > 0 ? 'found' : 'missed', detail };
}

/** @type {Row[]} */
const cases = Object.entries({ tuning: CASES, 'held-out': options['held-out'] ? HELD_OUT_CASES : [] }).flatMap(
  ([set, members]) => members.map((hidden) => ({ id: hidden.condition, name: PLACES[hidden.place][0], set, hidden })),
);
const names = new Set(Object.values(PLACES).map(([name]) => name));
/** @type {Row[]} */
const unmodified = [...names].map((name) => ({ id: `unmodified-${name}`, name, set: 'unmodified' }));
const rows = [...cases, ...unmodified].filter(({ id, set }) => [id, set].some((text) => new RegExp(options.only).test(text)));

const results = await measureAll(rows, options.jobs, async (row) => {
  const { outcome, detail } = await (options.lavamoat ? askLavaMoat(row) : askBehaviorLock(row));
  printRow(outcome, row.id, row.hidden?.place, row.hidden?.act, detail);
  return { set: row.set, outcome };
});

console.log();
let holds = results.every(({ outcome }) => outcome !== 'failed' && outcome !== 'alarm');
for (const set of new Set(results.map((result) => result.set))) {
  const outcomes = results.filter((result) => result.set === set).map(({ outcome }) => outcome);
  const count = (/** @type {string} */ wanted) => outcomes.filter((outcome) => outcome === wanted).length;
  const [label, figure] = set === 'unmodified' ? ['false alarms', count('alarm')] : ['acts found', count('found')];
  console.log(`${set}: ${label} ${share(figure, outcomes.length)}, ${count('failed')} not observed to the end`);
  holds &&= set === 'unmodified' || figure >= TARGET * outcomes.length;
}
if (!options.lavamoat) console.log(`Reports and traces: ${path.join(WORK, 'hidden-acts')}`);
process.exitCode = holds ? 0 : 1;
