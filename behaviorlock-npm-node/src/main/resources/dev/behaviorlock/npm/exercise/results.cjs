'use strict';
// Compares what the exports of two versions give for the same arguments. The versions take turns in the
// package's directory, and each turn is a fresh thread. Every difference is tried again before it is written as a note, which
// ResultNote.java reads.
const fs = require('node:fs');
const { dirname } = require('node:path');
const { MessageChannel, Worker, receiveMessageOnPort } = require('node:worker_threads');
const { note } = require('../notes.cjs');
const { ADDRESSES } = require('./results-arguments.cjs');

/**
 * @typedef {{root: string, entries: string[], versions: [old: string, now: string], sameMajor: boolean, tests: string[],
 *   files: {path: string, isInOld: boolean, isReached: boolean}[]}} Plan as ResultStep.java writes it
 * @typedef {import('./results-calls.cjs').Outcome} Outcome
 * @typedef {{exports: Map<string, string[]>, outcomes: Map<string, Outcome>}} Turn
 */

/** Processor time after which a thread is stopped. A call that blocks uses none, and may last twenty times as long. */
const MILLIS = { load: 15_000, call: 300, callAgain: 2000, poll: 50 };
const MOST = { stops: 3, examples: 3, triedAgain: 12, perFunction: 4, exports: 50, filesRead: 20, kilobytes: 2 ** 20, characters: 200 };
/** These messages name the package's variables, so they change when nothing else does. */
const ENGINE_ERROR = /^throws \w+Error: .*(?:Cannot (?:read|set|destructure|use|convert|create)|is not (?:a function|iterable|a constructor|defined))/;

/** @type {Plan} */
const plan = JSON.parse(fs.readFileSync(`${__dirname}/results.json`, 'utf8'));
/** @type {import('../code/workplan.cjs').Work} */
const work = JSON.parse(fs.readFileSync(`${__dirname}/work.json`, 'utf8'));

const textOf = (/** @type {string} */ file) => (fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(file, 'utf8') : '');

/** @param {'old' | 'new'} version */
function install(version) {
  for (const [index, { path, isInOld }] of plan.files.entries()) {
    const [file, kept] = [plan.root + path, `${plan.root}.new-${index}`];
    if (version === 'new') fs.rmSync(file, { force: true });
    const [from, to] = version === 'old' ? [file, kept] : [kept, file];
    if (fs.existsSync(from)) fs.renameSync(from, to);
    if (version === 'old' && isInOld) fs.cpSync(`${__dirname}/old/${index}`, file);
  }
}

/**
 * @param {Partial<import('./results-calls.cjs').Job>} job
 * @param {Turn} turn which it adds to
 * @returns {Promise<string>} the call that had to be stopped, if any
 */
function runThread(job, turn) {
  const { port1, port2: port } = new MessageChannel();
  const workerData = { ...job, port, root: plan.root, entries: plan.entries, done: [...turn.outcomes.keys()] };
  const worker = new Worker(`${__dirname}/results-calls.cjs`, { workerData, transferList: [port], env: {}, resourceLimits: { maxOldGenerationSizeMb: 512 } });
  const used = () => process.cpuUsage().user / 1000 + 50 * process.uptime();
  let [call, since] = ['', used()];
  function receive() {
    const waiting = [];
    for (let next; (next = receiveMessageOnPort(port1)); ) waiting.push(JSON.parse(next.message));
    if (waiting.length > 0) since = used();
    for (const { entry, names, begins, outcome } of waiting) {
      if (names) turn.exports.set(entry, names);
      if (outcome) turn.outcomes.set(call, outcome);
      call = begins ?? '';
    }
  }
  const poll = setInterval(() => {
    receive();
    const overdue = used() - since - (!call ? MILLIS.load : job.again ? MILLIS.callAgain : MILLIS.call);
    if (overdue > 0) worker.terminate();
    // A thread that cannot be stopped must cost only this comparison, and not the whole run.
    if (overdue > MILLIS.callAgain || process.resourceUsage().maxRSS > MOST.kilobytes) process.kill(process.pid, 'SIGKILL');
  }, MILLIS.poll);
  return new Promise((resolve) => worker.on('error', () => {}).on('exit', () => (clearInterval(poll), receive(), resolve(call))));
}

/** @param {Partial<import('./results-calls.cjs').Job>} job */
async function takeTurn(job) {
  /** @type {Turn} */
  const turn = { exports: new Map(), outcomes: new Map() };
  for (let stops = 0; stops < MOST.stops; stops++) {
    const call = await runThread(job, turn);
    if (!call) break;
    turn.outcomes.set(call, { how: 'hang', text: 'never returns' });
  }
  return turn;
}

/** @type {(now: Outcome) => boolean} Whether any outcome of the old version would make this one worth reporting. */
const couldBeShown = ({ how, text, drewWeak }) =>
  how !== 'unusable' && (text.length <= MOST.characters || !!drewWeak || ADDRESSES.some(([, form]) => text.search(form) >= 0));

/** @type {(call: string, old: Outcome, now: Outcome) => string | undefined} The kind of difference, if it is one to report. */
function differenceOf(call, old, now) {
  if (old.how === 'unusable' || now.how === 'unusable' || old.how === 'hang' || old.text === now.text) return undefined;
  if (now.how === 'hang' || now.how === 'exit') return old.how === 'return' ? now.how : undefined;
  const isReturned = old.how === 'return' && now.how === 'return';
  if (isReturned && old.drewSecure && now.drewWeak && !now.drewSecure) return 'weaken';
  const chosen = (/** @type {RegExp} */ form) => now.text.match(form)?.some((address) => !old.text.toLowerCase().includes(address.toLowerCase()));
  if (isReturned && ADDRESSES.some(([ours, form]) => call.includes(ours) && old.text.includes(ours) && chosen(form))) return 'swap';
  const isNoise = old.text.replaceAll(...plan.versions) === now.text || old.drewSecure || now.drewSecure || (ENGINE_ERROR.test(old.text) && ENGINE_ERROR.test(now.text));
  return isNoise || [call, old.text, now.text].some((text) => text.length > MOST.characters) ? undefined : 'differ';
}

/**
 * Returns the differences that are most worth showing: findings, then the simplest of each function and sort of change.
 * @param {Turn} before
 * @param {Turn} after
 */
function choose(before, after) {
  const found = [...after.outcomes].flatMap(([call, now]) => {
    const old = before.outcomes.get(call);
    const kind = old && differenceOf(call, old, now);
    if (!kind) return [];
    // A call that both versions accept says more than one that a version refuses.
    const refusals = [old, now].filter(({ how, text }) => how === 'throw' || /^(?:undefined|null|NaN)$/.test(text)).length + Number(ENGINE_ERROR.test(now.text));
    const sort = `${now.callee ?? call} ${kind === 'differ' ? [old.how, now.how, refusals] : kind}`;
    return { call, old, now, kind, sort, cost: call.length + (old.text.length + now.text.length) / 4 + 15 * refusals ** 2 + (now.oddness ?? 0), repeats: 0 };
  });
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {(key: string) => number} */
  const timesBefore = (key) => (counts.set(key, (counts.get(key) ?? -1) + 1).get(key) ?? 0);
  for (const each of found.sort((one, other) => one.cost - other.cost)) {
    each.repeats = each.kind === 'differ' && timesBefore(each.old.text + each.now.text) > 0 ? Infinity : timesBefore(each.sort);
  }
  const rank = (/** @type {(typeof found)[0]} */ { kind, cost, repeats }) => (kind === 'differ' ? 1e6 : 0) + cost + 40 * repeats;
  return found.filter(({ kind, repeats }) => repeats < (kind === 'differ' ? MOST.perFunction : 1)).sort((one, other) => rank(one) - rank(other)).slice(0, MOST.triedAgain);
}

/** @type {(kind: string, first: Outcome[], again: (Outcome | undefined)[]) => boolean} Each list has the old outcome and the new. */
function isConfirmed(kind, [old, now], [oldAgain, nowAgain]) {
  if (kind === 'weaken') {
    // The seed alone decides the new result, or the new version has no secure randomness at all, not even in a pool.
    const isPredictable = nowAgain?.text === now.text || nowAgain?.everDrewSecure === false;
    return isPredictable && oldAgain?.text !== old.text && nowAgain?.withOtherSeed !== now.text;
  }
  if (kind !== 'differ') return !!oldAgain && !!nowAgain && oldAgain.how === old.how && nowAgain.how === now.how;
  return [oldAgain?.text, oldAgain?.withOtherSeed].every((text) => text === old.text) && [nowAgain?.text, nowAgain?.withOtherSeed].every((text) => text === now.text);
}

/** @type {(kind: string, from: Turn, to: Turn) => void} Notes the exports that only the first version has. */
function noteExports(kind, from, to) {
  const names = [...from.exports].flatMap(([entry, own]) => {
    const others = new Set(to.exports.get(entry) ?? own);
    return own.filter((name) => !others.has(name)).map((name) => (entry ? `${entry.slice(1)}.${name}` : name));
  });
  for (const name of names.slice(0, MOST.exports)) note('result', kind, name);
}

async function main() {
  const sources = work.files.map((_, index) => fs.readFileSync(`${__dirname}/published/${index}`, 'utf8'));
  for (const [index, { path }] of work.files.entries()) {
    fs.mkdirSync(dirname(plan.root + path), { recursive: true });
    fs.writeFileSync(plan.root + path, sources[index]);
  }
  const changedFiles = [...plan.files.entries()].filter(([, { isReached }]) => isReached).slice(0, MOST.filesRead)
    .map(([index, { path }]) => [plan.root + path, `${__dirname}/old/${index}`].map(textOf));
  const readmes = fs.readdirSync(plan.root).filter((name) => /^readme(\.m\w+)?$/i.test(name));
  const samples = [...readmes, ...plan.tests].map((path) => textOf(plan.root + path)).join('\n');
  const after = await takeTurn({ texts: [work, sources, changedFiles, samples] });
  if (after.exports.size === 0) return;
  install('old');
  const before = await takeTurn({ calls: [...after.outcomes].filter(([, now]) => couldBeShown(now)).map(([call]) => call) });
  if (before.exports.size === 0) return;
  noteExports('add', after, before);
  noteExports(plan.sameMajor ? 'remove' : 'retire', before, after);
  const chosen = choose(before, after);
  if (chosen.length > 0) {
    // In another order and without the other calls, so that a result which depends on earlier calls is dropped.
    const job = { calls: chosen.map(({ call }) => call).reverse(), again: true };
    const beforeAgain = await takeTurn(job);
    install('new');
    const afterAgain = await takeTurn(job);
    const confirmed = chosen.filter(({ kind, call, old, now }) => isConfirmed(kind, [old, now], [beforeAgain.outcomes.get(call), afterAgain.outcomes.get(call)]));
    const examples = confirmed.filter(({ kind }) => kind === 'differ').slice(0, MOST.examples).sort((one, other) => one.call.length - other.call.length);
    for (const { kind, call, old, now } of [...confirmed.filter((each) => each.kind !== 'differ'), ...examples]) {
      note('result', kind, call, ...(kind === 'weaken' ? ['secure randomness', 'Math.random or the clock'] : [old.text, now.text]));
    }
  }
  note('result', 'compared');
}

// If this fails, the last note is missing, and the report says that results were not compared.
main();
