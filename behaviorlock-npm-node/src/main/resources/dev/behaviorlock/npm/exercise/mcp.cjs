'use strict';
// The MCP persona: starts each command as an assistant's client would, lists its tools and calls each of them. The server
// runs in this process, on streams that stand in for standard input and output.
const { createHash } = require('node:crypto');
const { readFileSync } = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const { dirname } = require('node:path');
const { PassThrough } = require('node:stream');
const { note } = require('../notes.cjs');
const { MILLIS } = require('./bounds.cjs');
const { start } = require('./loads.cjs');
const { argumentsFor } = require('./mcp-arguments.cjs');
const variables = require('./mcp-variables.cjs');

/** @typedef {import('./main.cjs').Exercise} Exercise */
/** @typedef {import('./main.cjs').Load} Load */
/** @typedef {{args: string[], generosity: number}} Attempt */

const CLIENT = { name: 'assistant', version: '1.0.0' };
/** Older revisions begin with a handshake. The current one has none, and says the same in every request. */
const HANDSHAKE = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: CLIENT };
const ENVELOPE = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientCapabilities': {},
  'io.modelcontextprotocol/clientInfo': CLIENT,
};
const MOST_COMMANDS = 3;
const MOST_PAGES = 10;
const MOST_TOOLS = 200;
/** A description is kept in fields of this length, as far as a note has room. */
const PIECES = /[^]{1,300}/g;
/** Arguments that make a program with several uses a server. Each is tried if the command's file has it as a string. */
const MODES = ['stdio', '--stdio', 'mcp', '--mcp', 'serve', 'start'];

/**
 * @param {Exercise} exercise
 * @param {Load} command
 * @returns {(trigger: string, method: string, params: object) => Promise<any>} makes a request, and gives its result if one came
 */
function connect(exercise, command) {
  const input = new PassThrough();
  let output = '';
  let id = 0;
  Object.defineProperty(process, 'stdin', { value: input, configurable: true, enumerable: true });
  Reflect.set(process.stdout, 'write', (/** @type {string} */ chunk, /** @type {unknown[]} */ ...rest) => {
    output += Buffer.from(chunk);
    const written = rest.at(-1);
    if (typeof written === 'function') process.nextTick(written);
    return true;
  });
  syncBuiltinESMExports();
  return async (trigger, method, params) => {
    const message = { jsonrpc: '2.0', id: method.startsWith('notifications/') ? undefined : ++id, method, params };
    output = '';
    await exercise.run(trigger, `${command.file}:1:1`, () => input.write(`${JSON.stringify(message)}\n`), 2 * MILLIS.call);
    return output.split('\n').map(parsed).find((answer) => answer?.id === id && answer.result)?.result;
  };
}

/**
 * @param {string} line
 * @returns {any} null for a line of a server's log
 */
function parsed(line) {
  try {
    return JSON.parse(line);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} description
 * @param {unknown} definition all that a model is told, of which the order of keys says nothing
 */
function noteTool(name, description, definition) {
  const sorted = (/** @type {string} */ _, /** @type {any} */ value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1))) : value;
  const digest = createHash('sha256').update(JSON.stringify(definition, sorted)).digest('hex').slice(0, 16);
  note('tool', name, digest, ...(String(description ?? '').match(PIECES) ?? []));
}

/**
 * @param {Exercise} exercise
 * @param {ReturnType<typeof connect>} ask
 */
async function useTools(exercise, ask) {
  const tools = [];
  let cursor;
  for (let page = 0; page < MOST_PAGES && (page === 0 || cursor); page++) {
    const result = await ask('listing of MCP tools', 'tools/list', { cursor });
    if (Array.isArray(result?.tools)) tools.push(...result.tools.filter((/** @type {any} */ tool) => typeof tool?.name === 'string'));
    cursor = result?.nextCursor;
  }
  for (const tool of tools) noteTool(tool.name, tool.description, tool);
  if (tools.length > MOST_TOOLS) note('uncalled', String(tools.length - MOST_TOOLS));
  for (const [index, { name, inputSchema }] of tools.slice(0, MOST_TOOLS).entries()) {
    if (!exercise.journal.begin(`t${index}.${Buffer.from(name).toString('hex').slice(0, 16)}`)) continue;
    for (const args of argumentsFor(inputSchema, exercise.decoys)) await ask(`MCP tool ${name}`, 'tools/call', { name, arguments: args });
  }
}

/**
 * @param {Exercise} exercise
 * @param {Load} command
 * @param {Attempt} attempt
 * @returns {Promise<boolean>} whether it answered as a server
 */
async function converse(exercise, command, { args, generosity }) {
  variables.answer(exercise, generosity);
  const ask = connect(exercise, command);
  const trigger = `start of the MCP server ${command.name}`;
  await exercise.run(trigger, `${command.file}:1:1`, () => start(exercise, command, args), MILLIS.load);
  /** @type {typeof ask} */
  const askWithEnvelope = (cause, method, params) => ask(cause, method, { ...params, _meta: ENVELOPE });
  const greeted = await ask(trigger, 'initialize', HANDSHAKE);
  const server = greeted ?? (await askWithEnvelope(trigger, 'server/discover', {}));
  if (!server) return false;
  note('served', command.name);
  if (server.instructions) noteTool('(instructions)', server.instructions, server.instructions);
  if (greeted) await ask(trigger, 'notifications/initialized', {});
  await useTools(exercise, greeted ? ask : askWithEnvelope);
  return true;
}

/**
 * @param {Load} command
 * @param {string} directory
 * @returns {Attempt[]} the ways to start it, with the fewest made-up settings first
 */
function attemptsAt(command, directory) {
  const text = readFileSync(command.file, 'utf8');
  const modes = MODES.filter((mode) => new RegExp(`["'\`]${mode}["'\` ]`).test(text)).slice(0, 2);
  const starts = [[], [directory], ...modes.map((mode) => [mode])];
  return variables.GENEROSITIES.flatMap((generosity) => starts.map((args) => ({ args, generosity })));
}

/**
 * A module is evaluated once in a process, so each attempt has a process of its own.
 * @param {Exercise} exercise
 * @returns {Promise<boolean>} false if another process has to go on
 */
async function serve(exercise) {
  const { journal, plan, decoys } = exercise;
  const tasks = plan.loads.filter(({ how }) => how === 'command').slice(0, MOST_COMMANDS).flatMap((command, which) =>
    attemptsAt(command, dirname(decoys.file)).map((attempt, turn) => ({ command, attempt, name: `server${which}.${turn}` })),
  );
  // An attempt counts as made only when it has ended, so that the tools after one that crashed Node are still called.
  const [task, ...later] = tasks.filter(({ name }) => !journal.wasDone(`${name}.end`) && !journal.wasFatal(name));
  if (!task || !journal.beginAgain(task.name)) return true;
  const answered = await converse(exercise, task.command, task.attempt);
  const isPointless = (/** @type {typeof task} */ { command, attempt }) =>
    command === task.command &&
    (answered || (String(attempt.args) === String(task.attempt.args) && attempt.generosity < variables.wanted()));
  for (const { name } of [task, ...later.filter(isPointless)]) journal.begin(`${name}.end`);
  return later.every(isPointless);
}

module.exports = { serve };
