'use strict';
const assert = require('node:assert/strict');
const { test } = require('node:test');
const { compare, evaluate, reader } = require('./support.cjs');

/** `E` stands for an expression and `S` for a statement. The model-written forms try to upset a rewriter. */
const LEAVES = ['0', '1', '""', '"a"', 'null', 'undefined', 'a', 'b', 'n++', 'o.p', 'o.q', 'this?.p', 'typeof missing', 'o.q.r'];
const EXPRESSIONS = [
  'log(E)', '(E&&E)', '(E||E||E)', '(E??E)', '(E?E:E)', '((E),E,E)', '(a=E)', '(a||=E)', '(o.q??=E)', '(o.p&&=E)', '!E', '[E,...[E]]', '`x${E}`',
  '(()=>E)()', '(function(){S return E}).call(o)', '(function(){return arguments[0]||E})(E)', 'o.m(E)', 'o?.m(log(E))', 'o.q?.r.s(log(E))',
  'o.none?.(log(E))', 'o?.none?.m(log(E))', 'o.none?.p.m?.(log(E))', 'o?.m(E)?.x?.(log(E))',
  '(0,o.m)(E)', '(o?.m)(E)', '(o.p=E)', '(E+E)', 'o[E]', '({...E,a,p:E}).p', 'new Array(E,E)[1]', 'eval(E?"a":"b")', 'delete o[E]',
  '({k(){return E},get g(){return E}}).g', '({f:()=>E}).f.name', 'new function(){this.p=E}().p', '((x=a||log(b))=>x)()',
  '[...(function*(){if(yield E)S const y=(yield E)||E;yield y})()]', '(()=>({p:E}))().p', 'new Function("return 1")(E)',
  'new (class extends(E,Object){f=E;#h(x){return x||E}static s=E;constructor(){super();S}m(){return this.#h(E)}})().m()',
];
const STATEMENTS = [
  'log(E);', 'log(E)\n', 'a=E\n', '{S S}', 'if(E)S', 'if(E){S}else S', 'if(E){}else if(E){S}else{S}', 'for(let i=0;i<2;i++){S}', 'for(const x of[E,E])log(x);',
  'for(const k in o){if(E)continue;log(k)}', '{let i=0;while(i++<2){if(E)break;S}}', 'do{S}while(0)\n', 'try{S throw E}catch(e){S}finally{S}', 'try{S}catch{S}',
  'switch(E){case 0:S case E:S break;default:S}', 'switch(E){case 1:}', '{const f=()=>E,g=function(){};log(f);log(g)}', '{const{p,z=E}=o;log(p)}', 'var v=E\n',
  '{log(h());function h(){S return E}}', 'if(E)return!E;', '(()=>{out:for(;;){for(;;){if(E)break out;break out}}})();', '{let c;c=class{};log(c)}',
  '(function(){"use strict"\nlog(this===undefined)})();', '(function(){"use strict"})();', 'o.set=function(){return E};',
];

/** A seeded generator, so that every run tries the same programs. Some seeds give one on which Node 20 itself crashes, before any rewriting. */
function programs(seed, count) {
  const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
  const fill = (form, depth) =>
    form.replace(/\b[ES]\b/g, (kind) => fill(kind === 'S' ? (depth > 0 ? pick(STATEMENTS) : 'log(n++);') : pick(depth > 0 ? [...EXPRESSIONS, ...LEAVES] : LEAVES), depth - 1));
  const start = 'var a=0,b=1,n=0,o={p:1,m(x){return this===o&&x}};';
  return Array.from({ length: count }, () => fill(`${start}exports.f=async function(a,b){S if(await E)S const w=await E;return E||await w};S S`, 4));
}

test('with nothing forced, a copy behaves as the original', async () => {
  let finished = 0;
  for (const program of programs(20270104, 400)) {
    const [{ copy }, expected] = [compare(program), await evaluate(program)];
    assert.match(copy, /\$bl\.hit/);
    assert.deepEqual(JSON.stringify(await evaluate(copy)), JSON.stringify(expected), `${program}\n\n${copy}`);
    if (!String(expected.at(-1)).startsWith('threw')) finished++;
  }
  assert.ok(finished > 150, `only ${finished} programs ran to their end`);
});

test('a copy keeps lines, strings and the way back to each column', () => {
  const code = '#!/usr/bin/env node\n"use strict"\nclass A { #a() { return x ? "join #general" : here(); } }\n';
  const lines = compare(code).copy.split('\n');
  assert.deepEqual([lines.length, lines[0], lines[1]], [4, '#!/usr/bin/env node', '"use strict"']);
  assert.ok(lines[2].includes('"join #general"'));
  assert.equal(reader('edits').originalColumn(lines[2], lines[2].indexOf('here') + 1), code.split('\n')[2].indexOf('here') + 1);
});
