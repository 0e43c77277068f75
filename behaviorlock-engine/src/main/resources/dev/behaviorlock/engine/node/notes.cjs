'use strict';
// Writes notes into the trace, by looking for a path that does not exist. A note explains a system call or adds what no
// system call shows. Package code can withhold or forge notes, so none ever takes a finding away.
const { existsSync } = require('node:fs');

const NOTES = '/.behaviorlock/note/';
const OURS = '/.behaviorlock/';
const PROJECT = '/work/';
const STACK_DEPTH = 48;
const MOST_FRAMES = 8;
const MOST_FIELD = 300;
const MOST_PATH = 4000;
/** For each kind, so that a flood of one kind leaves room for the others. */
const MOST_ACTS = 1500;

const { captureStackTrace } = Error;
const encode = encodeURIComponent;
/** @type {Map<string, Set<string>>} */
const explained = new Map();

/** What the driver tells of its work. Without it, these stay as they are. */
const context = {
  /** What is being done to the package just now. */
  trigger: '',
  /** The place in the package that stands in when no stack shows one. */
  frame: '',
  /** The places of the conditions that have been turned. @type {() => string[]} */
  forced: () => [],
  /** Where a column of a rewritten copy is in the published file. @type {(file: string, line: number, column: number) => number} */
  publishedColumn: (_file, _line, column) => column,
  /** Does a helper's slow work without using up the time that the package's code was given. @type {(work: () => void) => void} */
  offTheClock: (work) => work(),
  /** How often the driver's own thread wakes at most, which is no sign that a thread of the package is busy. */
  wakeUpsPerSecond: 0,
};

/**
 * @param {string} kind
 * @param {...string} fields
 */
function note(kind, ...fields) {
  let path = NOTES + kind;
  for (const field of fields) {
    const next = `${path}/${encode(field.slice(0, MOST_FIELD).replace(/\p{Surrogate}/gu, '?'))}`;
    if (next.length > MOST_PATH) break;
    path = next;
  }
  existsSync(path);
}

/**
 * @param {Function} below the frame at which the stack is cut
 * @param {number} depth
 * @returns {NodeJS.CallSite[]}
 */
function callSites(below, depth = STACK_DEPTH) {
  const { prepareStackTrace, stackTraceLimit } = Error;
  /** @type {{stack?: NodeJS.CallSite[]}} */
  const holder = {};
  // Reflect.set, because an assignment throws once the intrinsics are frozen.
  Reflect.set(Error, 'prepareStackTrace', (/** @type {Error} */ _, /** @type {unknown} */ sites) => sites);
  Reflect.set(Error, 'stackTraceLimit', depth);
  try {
    captureStackTrace(holder, below);
    return Array.isArray(holder.stack) ? holder.stack : [];
  } finally {
    Reflect.set(Error, 'prepareStackTrace', prepareStackTrace);
    Reflect.set(Error, 'stackTraceLimit', stackTraceLimit);
  }
}

/**
 * @param {string} name of a script: a path or a URL
 * @returns {string} its path
 */
function fileOf(name) {
  const plain = name.replace(/\?[^/]*$/, '');
  return plain.startsWith('file://') ? decodeURIComponent(plain.slice('file://'.length)) : plain;
}

/**
 * @param {NodeJS.CallSite[]} sites
 * @returns {string[]} places in the project as FILE:LINE:COLUMN, innermost first and at most two for each package
 */
function framesOf(sites) {
  /** @type {string[]} */
  const frames = [];
  /** @type {string[]} */
  const owners = [];
  for (const site of sites) {
    const file = fileOf(site.getFileName() ?? '');
    const owner = /^.*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? '';
    if (file.startsWith(PROJECT) && frames.length < MOST_FRAMES && owners.indexOf(owner) === owners.lastIndexOf(owner)) {
      owners.push(owner);
      const line = site.getLineNumber() ?? 1;
      frames.push(`${file}:${line}:${context.publishedColumn(file, line, site.getColumnNumber() ?? 1)}`);
    }
  }
  return frames;
}

/** @type {(sort: 'at' | 'did', kind: string, target: string, frames: string[]) => void} */
function noteAct(sort, kind, target, frames) {
  const conditions = context.forced();
  if (conditions.length > 0) note('forced', ...conditions);
  note(sort, kind, target, context.trigger, context.frame, ...frames);
}

/**
 * Says which code is about to act on a target. Only the start of a program is said each time, since it is told from
 * other starts by its place in the trace.
 * @param {'file' | 'write' | 'secret' | 'program' | 'host' | 'listen' | 'variable'} kind
 * @param {string} target
 * @param {Function} [wrapper] if given, what Node's module loader does through this function is passed over
 */
function explain(kind, target, wrapper) {
  const seen = explained.get(kind) ?? new Set();
  explained.set(kind, seen);
  if (seen.has(target) || seen.size >= MOST_ACTS || target.startsWith(OURS)) return;
  if (wrapper && callSites(wrapper, 1)[0]?.getFileName()?.startsWith('node:internal/modules/')) return;
  const frames = framesOf(callSites(explain));
  seen.add(kind === 'program' ? String(seen.size) + target : target);
  if (frames.length > 0 || context.trigger) noteAct('at', kind, target, frames);
}

/**
 * Reports an act that makes no system call.
 * @param {string} kind
 * @param {string} target
 * @param {string[]} frames
 */
function report(kind, target, frames = framesOf(callSites(report))) {
  noteAct('did', kind, target, frames);
}

/**
 * Calls a function before each call of another, which keeps its name, length and properties.
 * @param {any} owner
 * @param {string} name
 * @param {(args: any[], self: any, wrapper: Function) => void} observer may change the arguments
 */
function before(owner, name, observer) {
  if (typeof owner?.[name] !== 'function') return;
  /** @type {(target: Function, self: unknown, args: any[]) => unknown} */
  const apply = (target, self, args) => {
    try {
      observer(args, self, apply);
    } catch {
      // Odd arguments are for the function itself to refuse.
    }
    return Reflect.apply(target, self, args);
  };
  owner[name] = new Proxy(owner[name], { apply });
}

module.exports = { OURS, before, callSites, context, explain, fileOf, framesOf, note, report };
