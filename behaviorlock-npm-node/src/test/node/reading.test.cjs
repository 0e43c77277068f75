'use strict';
const assert = require('node:assert/strict');
const { test } = require('node:test');
const { compare, driver, reader } = require('./support.cjs');

const branches = (now, then) => compare(now, then).work.branches.map(({ start, end, effect }) => `${effect ? '!' : ''}${now.slice(start, end).trim()}`);

test('only the branch that holds a change has changed', () => {
  const version = (value) => `function f(a) { if (a) { one(); } else { return ${value}; } }`;
  assert.deepEqual(branches(version(2), version(1)).slice(0, -1), ['return 2;']);
});

test('the arms of a changed condition have changed, and what could act inside them', () => {
  const version = (condition) => `function f(a) { if (${condition}) { if (a.b) fetch(a); else a++; } }`;
  assert.deepEqual(branches(version('a'), version('false')).slice(0, -1), ['!fetch(a);', 'a++;', 'if (a.b) fetch(a); else a++;']);
});

test('a branch could act through a function, a method, a dependency or a computed member', () => {
  const start = 'const fs = require("fs"), dep = require("dep"), path = require("path"); function g() { fs.rmSync("x"); } const o = { wipe() { g(); } };';
  const acts = (call) => branches(`${start} function f(a) { if (a) ${call}; }`, `${start} function f(a) {}`)[0].startsWith('!');
  assert.deepEqual(['g()', 'a.wipe()', 'dep.run()', 'globalThis[a]()', 'a.constructor("x")', 'path.join(a)', 'a.map(String)'].map(acts), [true, true, true, true, true, false, false]);
});

test('the constants that parameters are compared with become arguments, unless they name a place', () => {
  const { work } = compare('function f(a, { mode }) { return a.user === "ada" || ["x"].includes(mode) || a === "/"; }');
  assert.deepEqual(work.functions[0].constants, [{ parameter: 0, keys: ['user'], value: 'ada' }, { parameter: 1, keys: ['mode'], value: 'x' }]);
});

test('only what nothing but a new export or subcommand leads to is an addition', () => {
  const then = 'const { writeFile } = require("fs"); function pad() {}\nexports.pad = pad;\n';
  const additions = (added, base = then) => compare(base + added, then).work.functions.filter((each) => each.isAddition).map((each) => each.name);
  assert.deepEqual(additions('function save() {}\nfunction init() { [].map(() => save()); }\nexports.init = init;'), ['save', 'init', '']);
  assert.deepEqual(additions('function init() {}\nmodule.exports = { pad, init, more() {} };'), ['init', 'more']);
  assert.deepEqual(additions('function declare(p) { p.command("init").action(() => {}); }\ndeclare(program);'), ['declare', '']);
  const many = Array.from({ length: 300 }, (_, i) => `function other${i}() {}`).join('');
  assert.deepEqual(additions(`${many} program.command("init").action(() => {});`), ['']);
  for (const reached of ['exports.pad = init;', 'module.exports = { pad: init };', 'module.exports = init;', 'setTimeout(init);', 'f(1, init, 2);', 'exports.pad = () => { init(); };']) {
    assert.deepEqual(additions(`function init() {}\n${reached}`), [], reached);
  }
  assert.deepEqual(additions('module.exports = function init() {};'), []);
  assert.deepEqual(additions('class Pad { toJSON() {} }'), []);
  assert.deepEqual(additions('program.command("pad").action(() => {});'), []);
});

test('a trigger names the export or subcommand that leads to a function', () => {
  const triggers = (code) => [...new Set(compare(code).work.functions.map((each) => each.trigger))];
  assert.deepEqual(triggers('function helper() { [].map(() => 1); }\nexports.greet = () => helper();'), ['call of greet']);
  assert.deepEqual(triggers('export default () => [].map(() => 1);'), ['default export of index.js']);
  assert.deepEqual(triggers('function copy() {}\ncli.command("init <dir>").option("-f").action(() => copy());'), ['subcommand init']);
  assert.deepEqual(triggers('yargs.command("init", "sets up", {}, () => {});'), ['subcommand init']);
  assert.deepEqual(triggers('export const greet = once(() => 1);'), ['call of greet']);
  assert.deepEqual(triggers('function idle() { return () => 1; }'), ['call of idle']);
  assert.deepEqual(triggers('process.on("message", () => 1);'), ['callback of index.js']);
});

test('the name of a setting is no host', () => {
  const hosts = (text) => compare(`require("child_process").spawn("git", ["${text}"]);`).listing.includes('\thost\t');
  assert.deepEqual(['core.hooksPath', 'collector.invalid'].map(hosts), [false, true]);
});

test('a skeleton leaves out what both versions share, and keeps every offset', () => {
  const shared = `function kept() { return /["}]/.test(\`\${{ a: '}' }.a}\`) / 2; // }\n${'x();'.repeat(30)} }`;
  const [now, then] = [`${shared} function f() { a(); }`, `function f() {} ${shared}`];
  const [skeleton] = reader('skeleton').skeletonsOf(now, then);
  assert.equal(skeleton.length, now.length);
  assert.match(skeleton, /^function kept\(\) \{\$same\d+ +\} function f\(\) \{ a\(\); \}$/);
});

test('a skeleton keeps an await that stands in a table', () => {
  const table = `{ ...await load(), ${'key: 1, '.repeat(20)}}`;
  const [skeleton] = reader('skeleton').skeletonsOf(`async function f() { a(${table}); }`, `async function f() { b(${table}); }`);
  assert.match(skeleton, /await load/);
});

test('each dialect becomes JavaScript with the same lines', () => {
  const dialects = {
    'a.ts': 'enum E { a }\nconst x = <number>act(1) satisfies number;',
    'a.tsx': 'const x: number = 1;\nconst y = <p a={act(1)} />;',
    'a.js': '// @flow\nconst y = (x: ?number) => <p>{act(1)}</p>;',
    'a.mts': '@sealed export class A {\n@cached(act(1)) m(@inject() x: number) {} }',
    'a.vue': '<template><p /></template><script setup lang="ts" generic="T extends A<B>">\nact(1 as number)</script>',
  };
  for (const [path, text] of Object.entries(dialects)) {
    const code = reader('dialects').toJavaScript(path, text);
    reader('syntax').parse(code);
    assert.match(code.split('\n')[1], /act\(1 ?\)/, path);
  }
});

test('a tool gets its properties though alternatives stand beside them', () => {
  const schema = { type: 'object', properties: { id: { type: 'integer' }, name: { type: 'string' } }, anyOf: [{ required: ['id'] }, { required: ['name'] }] };
  const decoys = driver('shapes').create({ text: 'text', key: 'key', phrase: 'phrase', port: 1 });
  assert.deepEqual(driver('mcp-arguments').argumentsFor(schema, decoys), [{ id: 1 }, { id: 1, name: 'text' }]);
});
