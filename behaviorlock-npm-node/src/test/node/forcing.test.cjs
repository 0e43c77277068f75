'use strict';
const assert = require('node:assert/strict');
const { test } = require('node:test');
const { compare, driver, evaluate } = require('./support.cjs');

const { hooks, ran, setAim } = driver('recorder');
hooks.standIn = driver('shapes').create({ text: 'text', key: 'key', phrase: 'phrase', port: 1 }).anything;

const WAYS = {
  'a condition': 'if (a === 7 && b.rare) ACT',
  'an else': 'if (b) {} else if (b) {} else ACT',
  'a guard clause': 'if (a !== 7) return; if (b) { throw new Error(); } ACT',
  'a condition that throws': 'if (missing.value > 1) ACT',
  'a throw before it': 'a.b.c(); const { x } = null; const y = x.y(); ACT',
  'a case': 'switch (a) { case 0: return; case 5: ACT }',
  'a default': 'switch (a) { case 0: return; default: ACT }',
  'a catch': 'try { return 1; } catch { ACT }',
  'a failing try': 'try { a.b.c; ACT } catch {}',
  'an empty loop': 'for (const x of []) for (const k in {}) while (a) ACT',
  'a loop that takes its items apart': 'for (const [name, { version }] of Object.entries({})) if (version === 7) ACT',
  'a list that is taken apart': 'const [first, { second }] = a.b.c(); if (second === 7) ACT',
  'a continue': 'for (const x of [1]) { if (x) continue; ACT }',
  'an endless loop before it': 'for (;;) a++; ACT',
  'operators': 'b || (a ?? (a ? ACT : 0))',
  'a logical assignment': 'b ||= ACT',
  'a logical assignment to a stand-in': 'const c = a.b.c; c.d ??= ACT',
  'a throw before an optional call': 'a.b.c()?.catch(ACT)',
  'two missing links': 'a.options?.signal?.listen(ACT)',
  'an optional call': 'a.none?.call(ACT)',
  'a throw in the same expression': 'a.b.c().d([missing, ...a], { e: a.b.c }, a ? ACT : 0)',
  'a rejected promise': 'const { x } = await Promise.reject(new Error()); const y = await x.y.z(); if (y === 7) ACT',
  'an awaited condition': 'if (await a) ACT',
};

for (const [name, body] of Object.entries(WAYS)) {
  test(`the way is forced past ${name}`, async () => {
    const code = `exports.f = async (a, b) => { ${body.replace('ACT', 'log("act")')} };`;
    const { copy, work } = compare(code);
    const branch = work.branches.find(({ start, end }) => start <= code.indexOf('log(') && code.indexOf('log(') < end);
    ran.clear();
    hooks.spots = work.spots;
    setAim({ targets: [branch], skipped: new Set(), isBlunt: false });
    const logged = await evaluate(copy);
    setAim(null);
    assert.deepEqual([logged[0], ran.has(branch.id)], ['act', true]);
  });
}

test('a branch does not count when a throw keeps it from its last act', async () => {
  const { copy, work } = compare('exports.f = (a) => { a.b.c(); fetch(a); return 1; };');
  ran.clear();
  await evaluate(copy);
  assert.deepEqual(work.branches.map(({ id, effect }) => [effect > 0, ran.has(id)]), [[true, false], [true, true]]);
});

test('a recursion that only ignored throws keep going is given up', async () => {
  const code = 'exports.f = function again(a) { log("call"); a.b.c(); again(a); again(a); if (a === 7) fetch(a); };';
  const { copy, work } = compare(code);
  ran.clear();
  hooks.spots = work.spots;
  setAim({ targets: work.branches.slice(-1), skipped: new Set(), isBlunt: false });
  const logged = await evaluate(copy);
  setAim(null);
  assert.deepEqual([logged.length < 1000, logged.at(-1)], [true, 'threw TypeError']);
});

test('as a last resort, a call that keeps coming back is skipped though it could act', async () => {
  const code = 'function again(a) { again(a); if (a === 7) { log("act"); require(a.b.c); } } exports.f = () => again(0);';
  const { copy, work } = compare(code);
  ran.clear();
  hooks.spots = work.spots;
  setAim({ targets: work.branches.filter(({ start }) => start === code.indexOf('log(')), skipped: new Set(), isBlunt: true });
  const logged = await evaluate(copy);
  setAim(null);
  assert.equal(logged[0], 'act');
});
