'use strict';
// Rewrites a file so that its changed branches count themselves, the conditions on the way to them can be turned, and a
// statement on that way that throws does not end it. With nothing forced, the copy behaves as the file does.

const { abilityAt } = require('./capabilities.cjs');
const { registerClass, registerDeclarations, registerFunction, registerObject } = require('./registration.cjs');
const { isPlaceholder } = require('./skeleton.cjs');
const { childKeys, isFunction, keyOf } = require('./syntax.cjs');

/** @typedef {import('./copy.cjs').Copy} Copy */
/** @typedef {import('./copy.cjs').Spot} Spot */
/** @typedef {import('./syntax.cjs').Syntax} Syntax */
/** @typedef {(copy: Copy, node: Syntax, name?: string) => void} Visitor `name` is what a function there is called. */

const NEVER_THROWS = /^(?:Literal|ThisExpression|(?:Arrow)?FunctionExpression|ClassExpression|SpreadElement)$/;
const SIMPLE_PLACE = /^[\w$.#]+$/;

/** @type {(copy: Copy, node: Syntax | null, name?: string) => void} */
function visit(copy, node, name) {
  if (!node) return;
  copy.meet(node, copy.plan.inspect(copy, node));
  if (node.type === 'AwaitExpression' || node.type === 'YieldExpression') copy.waits++;
  (VISITORS[node.type] ?? children)(copy, node, name);
}

/** @type {Visitor} */
function children(copy, node) {
  for (const key of childKeys(node)) for (const child of [node[key]].flat()) visit(copy, child);
}

/**
 * An expression that gives a stand-in where it would throw.
 * @param {Copy} copy
 * @param {Syntax | null} node
 * @param {Partial<Spot>} [more]
 * @param {string} [name]
 */
function guarded(copy, node, more = {}, name) {
  if (!node || (NEVER_THROWS.test(node.type) && !more.kind) || isPlaceholder(node)) visit(copy, node, name);
  else copy.defer('value', node, more, () => visit(copy, node));
}

/**
 * A part of an expression. It is guarded if a function or a branch follows in the same expression, which a throw would cut off.
 * @param {Copy} copy
 * @param {Syntax | null} node
 * @param {Syntax} whole
 * @param {boolean} [isObject] whether it must not be null either
 */
function part(copy, node, whole, isObject = false) {
  if (node?.type === 'SpreadElement') return part(copy, node.argument, whole, true);
  // Guards in a long sum would nest as deep as it is long.
  const isPlain = !node || /^(?:This|Super|Literal)/.test(node.type) || node.name === 'eval' || (node.operator && whole.type === 'BinaryExpression');
  if (isPlain || !copy.branchesBetween(node.end, whole.end)) visit(copy, node);
  else guarded(copy, node, isObject ? { kind: 'pattern' } : {});
}

/** @type {Visitor} */
function parts(copy, node) {
  for (const key of childKeys(node)) for (const child of [node[key]].flat()) part(copy, child, node);
}

/** @type {(copy: Copy, node: Syntax, isLabeled?: boolean) => void} */
function statement(copy, node, isLabeled = false) {
  if (isLabeled || /^(?:Function|Empty|Import|Block)/.test(node.type)) return visit(copy, node);
  // A `try` would end the scope of a declaration. A placeholder stands for text that we have not seen.
  if (node.type.endsWith('Declaration') || isPlaceholder(node.expression)) return copy.step(copy.slot(node.start, ';'), () => visit(copy, node));
  const [spot, { acts }] = [copy.spot(node, { kind: node.type === 'ReturnStatement' ? 'return' : undefined }), copy];
  copy.insert(node.start, `try{$bl.at(${spot});`);
  copy.step(copy.slot(node.start, ';'), () => visit(copy, node));
  copy.insert(node.end, `}catch($e){$bl.threw(${spot},$e)}`);
  copy.plan.spots[spot].acts = copy.acts > acts || undefined;
}

/**
 * @param {Copy} copy
 * @param {Syntax[]} list
 * @param {number} start where the first one begins, or would
 */
function statements(copy, list, start) {
  registerDeclarations(copy, list, start);
  for (const each of list) if (each.directive === undefined) statement(copy, each);
}

/**
 * A branch that is a list of statements.
 * @param {Copy} copy
 * @param {Syntax[]} list
 * @param {number} end where the list ends
 * @param {boolean} isChanged
 * @param {string} [first] a statement to begin with
 */
function body(copy, list, end, isChanged, first = '') {
  const start = list.find((each) => each.directive === undefined)?.start ?? end;
  copy.insert(start, `;${first}`);
  copy.openBranch(copy.slot(start, ';'), end, isChanged, () => statements(copy, list, start));
}

/** @type {(copy: Copy, node: Syntax, isChanged: boolean, first?: string) => void} */
function statementArm(copy, node, isChanged, first) {
  if (node.type === 'BlockStatement') return body(copy, node.body, node.end - 1, isChanged, first);
  copy.insert(node.start, '{');
  body(copy, [node], node.end, isChanged, first);
  copy.insert(node.end, '}');
}

/** @type {(copy: Copy, node: Syntax, isChanged: boolean, inside?: () => void) => void} */
function expressionArm(copy, node, isChanged, inside = () => visit(copy, node)) {
  copy.insert(node.start, '(');
  copy.openBranch(copy.slot(node.start, ','), node.end, isChanged, inside);
  copy.insert(node.end, ')');
}

/**
 * @param {Copy} copy
 * @param {Syntax | null} arm
 * @returns {number} up to where it always skips the code that follows, or 0
 */
function leftUntil(copy, arm) {
  const last = arm?.type === 'BlockStatement' ? arm.body.at(-1) : arm;
  if (/^(?:Break|Continue)/.test(last?.type)) return copy.base + copy.loopEnd;
  const exits = /^(?:Return|Throw)/.test(last?.type) || last?.expression?.callee?.property?.name === 'exit';
  return exits ? copy.base + (copy.unit?.end ?? copy.outline.text.length) : 0;
}

/** @type {(copy: Copy, test: Syntax, yes: Syntax, no?: Syntax) => void} */
function condition(copy, test, yes, no) {
  /** @type {[number, number]} */
  const leaves = [leftUntil(copy, yes), leftUntil(copy, no ?? null)];
  const more = { yes: copy.range(yes), no: no ? copy.range(no) : undefined, leaves: leaves.some(Boolean) ? leaves : undefined };
  copy.defer('turn', test, more, () => visit(copy, test));
}

/** @type {Visitor} */
function ifStatement(copy, node) {
  for (let link = node, isFirst = true; ; link = link.alternate, isFirst = false) {
    const { test, consequent, alternate } = link;
    const turned = () => condition(copy, test, consequent, alternate);
    if (isFirst) turned();
    else expressionArm(copy, test, false, turned);
    statementArm(copy, consequent, copy.isNew(test));
    if (alternate?.type !== 'IfStatement') return alternate ? statementArm(copy, alternate, copy.isNew(test)) : undefined;
  }
}

/** @type {Visitor} Each operand is wrapped by itself, so that a long chain does not nest. */
function logical(copy, node) {
  const operands = [];
  let left = node;
  for (; left.type === node.type && left.operator === node.operator; left = left.left) operands.push(left.right);
  for (const operand of [left, ...operands.reverse()]) {
    const rest = { [node.operator === '&&' ? 'yes' : 'no']: copy.range({ start: operand.end, end: node.end }) };
    const inside = () => (operand === node.right ? visit(copy, operand) : copy.defer('turn', operand, rest, () => visit(copy, operand)));
    if (operand === left) inside();
    else expressionArm(copy, operand, copy.isNew(node), inside);
  }
}

/** @type {Visitor} */
function loop(copy, node) {
  const { loopEnd } = copy;
  const arm = () => {
    copy.loopEnd = node.end;
    statementArm(copy, node.body, copy.isNew(node), `if($bl.ends(${copy.spot(node)}))break;`);
    copy.loopEnd = loopEnd;
  };
  if (node.await) copy.waits++;
  if (node.type === 'DoWhileStatement') {
    arm();
    return guarded(copy, node.test);
  }
  visit(copy, node.init ?? node.left);
  if (node.test) condition(copy, node.test, node.body);
  visit(copy, node.update);
  const isOfTuples = (node.left?.declarations?.[0].id ?? node.left)?.type === 'ArrayPattern';
  const kind = node.type === 'ForInStatement' ? 'keys' : isOfTuples ? 'tuples' : undefined;
  if (node.right) copy.defer('items', node.right, { yes: copy.range(node.body), kind }, () => visit(copy, node.right));
  arm();
}

/** @type {Visitor} */
function switchStatement(copy, node) {
  const { loopEnd } = copy;
  const { discriminant } = node;
  copy.defer('pick', discriminant, { yes: copy.range({ start: discriminant.end, end: node.end }) }, () => visit(copy, discriminant));
  copy.loopEnd = node.end;
  for (const { test, consequent, start, end } of node.cases) {
    if (test) copy.defer('pick', test, { yes: copy.range({ start: test.end, end: end + 1 }) }, () => visit(copy, test));
    if (consequent.length > 0) body(copy, consequent, end, copy.isNew({ start }) || copy.isNew(node));
  }
  copy.loopEnd = loopEnd;
}

/** @type {Visitor} */
function tryStatement(copy, { block, handler, finalizer }) {
  const { tried } = copy;
  if (handler) {
    copy.insert(block.start + 1, `$bl.raise(${copy.spot(block, { yes: copy.range(handler) })});`);
    copy.tried = copy.range(block);
  }
  visit(copy, block);
  copy.tried = tried;
  if (handler) {
    visit(copy, handler.param);
    statementArm(copy, handler.body, copy.isNew(handler));
  }
  visit(copy, finalizer);
}

/**
 * @param {Copy} copy
 * @param {import('./model.cjs').Unit} unit
 * @param {Syntax[]} parameters
 * @param {() => void} inside
 */
function within(copy, unit, parameters, inside) {
  if (!copy.plan.isOpened(unit)) return;
  const { unit: outer, tried, loopEnd, waits, acts, parameters: before } = copy;
  Object.assign(copy, { unit, parameters, tried: undefined });
  inside();
  Object.assign(copy, { unit: outer, parameters: before, tried, loopEnd, waits, acts });
}

/** @type {Visitor} */
function parametersAndBody(copy, node) {
  const isChanged = copy.unit?.state === 'changed';
  for (const parameter of node.params) visit(copy, parameter);
  if (node.body.type === 'BlockStatement') statementArm(copy, node.body, isChanged);
  else expressionArm(copy, node.body, isChanged);
}

/** @type {Visitor} */
function anyFunction(copy, node, name) {
  registerFunction(copy, node, name, () => within(copy, node.unit, node.params, () => parametersAndBody(copy, node)));
}

/** @type {Visitor} The constructor and the fields of instances are the class's own unit. Static parts run where it stands. */
function anyClass(copy, node) {
  guarded(copy, node.superClass);
  registerClass(copy, node);
  for (const member of node.body.body) {
    const { computed, key, value, kind } = member;
    if (computed) visit(copy, key);
    if (member.type === 'StaticBlock') statements(copy, member.body, member.body[0]?.start ?? member.end - 1);
    else if (kind === 'constructor') within(copy, node.unit, value.params, () => parametersAndBody(copy, value));
    else if (member.type === 'MethodDefinition') visit(copy, Object.assign(value, { isHeld: true }));
    else if (member.static) guarded(copy, value, {}, keyOf(member));
    else if (value) within(copy, node.unit, [], () => field(copy, value, keyOf(member)));
  }
}

/** @type {Visitor} */
function field(copy, value, name) {
  if (NEVER_THROWS.test(value.type)) visit(copy, value, name);
  else expressionArm(copy, value, false, () => guarded(copy, value));
}

/** @type {Visitor} */
function assignment(copy, node) {
  const { left, right, operator } = node;
  const place = copy.outline.text.slice(left.start, Math.min(left.end, left.start + 200));
  const isLogical = /^(?:&&|\|\||\?\?)=$/.test(operator) && !NEVER_THROWS.test(right.type);
  const resets = isLogical && SIMPLE_PLACE.test(place);
  const value = operator === '&&=' ? '$bl.standIn' : 'void 0';
  if (resets) copy.insert(node.start, `$bl.second($bl.enters(${copy.spot(left, { yes: copy.range(right) })})&&(${place}=${value}),`);
  if (left.type === 'MemberExpression') member(copy, left, node);
  else visit(copy, left);
  if (isFunction(right) && left.object && SIMPLE_PLACE.test(place)) right.holder = place.slice(0, place.lastIndexOf('.'));
  if (isLogical) expressionArm(copy, right, copy.isNew(node));
  else visit(copy, right, left.name);
  if (resets) copy.insert(node.end, ')');
}

/** @type {Visitor} What follows the first `?.` may be skipped, so an argument there is a branch if it makes a call. */
function chain(copy, node) {
  /** Those with `?.` and the calls, from the last to the first. */
  const [breaks, calls] = /** @type {Syntax[][]} */ ([[], []]);
  for (let link = node.expression; link.callee ?? link.object; link = link.callee ?? link.object) {
    link.isInChain = true;
    if (link.callee) calls.push(link);
    if (link.optional) breaks.push(link);
  }
  const first = breaks.at(-1) ?? node;
  const isWorthReaching = (/** @type {Syntax} */ each) => each.callee ?? copy.branchesBetween(each.start, each.end);
  const optional = calls.filter((call) => call.end >= first.end && call.arguments.some(isWorthReaching));
  // All before a member's `?.` can be put in brackets, and the nearest such place leaves the least that could be missing.
  const nearest = breaks.find((link) => link.object && link.end <= optional.at(-1)?.callee.end) ?? first;
  const root = nearest.object ?? nearest.callee.object ?? nearest.callee;
  if (optional.length > 0 && root.type !== 'Super') {
    for (const call of optional) call.isOptional = true;
    copy.insert(root.start, `$bl.either(${copy.spot(root, { yes: copy.range({ start: root.end, end: node.end }) })},(`);
    root.closes = '))';
  }
  visit(copy, node.expression);
}

/** @type {Visitor} */
function call(copy, node) {
  const { callee } = node;
  const isNew = node.type === 'NewExpression';
  if (isNew) copy.insert(callee.start, '(');
  if (node.isInChain) linked(copy, callee);
  else if (callee.type === 'MemberExpression' && !isNew) member(copy, callee, node);
  else if (callee.type === 'ChainExpression') visit(copy, callee);
  else part(copy, callee, node);
  if (isNew) copy.insert(callee.end, ')');
  // A call that acts is worth making even if one of its arguments cannot be had.
  const acts = abilityAt(node) !== undefined;
  for (const argument of node.arguments) {
    if (node.isOptional && argument.callee) expressionArm(copy, argument, false);
    else if (acts && argument.type !== 'SpreadElement') guarded(copy, argument);
    else part(copy, argument, node);
  }
}

/** @type {(copy: Copy, node: Syntax, whole: Syntax) => void} A member that is read, called or assigned to in a larger expression. */
function member(copy, node, whole) {
  if (node !== whole) copy.meet(node, copy.plan.inspect(copy, node));
  if (node.isInChain) linked(copy, node.object);
  else part(copy, node.object, whole, true);
  if (node.computed) visit(copy, node.property);
}

/** @type {Visitor} The object or callee in a chain, which `chain` may have begun to wrap. */
function linked(copy, node) {
  (node.closes ? guarded : visit)(copy, node);
  if (node.closes) copy.insert(node.end, node.closes);
}

/** @type {Record<string, Visitor>} */
const VISITORS = {
  BlockStatement: (copy, node) => statements(copy, node.body, node.start + 1),
  LabeledStatement: (copy, node) => statement(copy, node.body, true),
  IfStatement: ifStatement,
  SwitchStatement: switchStatement,
  TryStatement: tryStatement,
  WithStatement: (copy, node) => visit(copy, node.object),
  ...Object.fromEntries(['For', 'ForIn', 'ForOf', 'While', 'DoWhile'].map((kind) => [`${kind}Statement`, loop])),
  FunctionDeclaration: anyFunction,
  FunctionExpression: anyFunction,
  ArrowFunctionExpression: anyFunction,
  ClassDeclaration: anyClass,
  ClassExpression: anyClass,
  LogicalExpression: logical,
  AssignmentExpression: assignment,
  ChainExpression: chain,
  AwaitExpression: (copy, node) => guarded(copy, node.argument, { kind: 'awaited' }),
  CallExpression: call,
  NewExpression: call,
  MemberExpression: (copy, node) => member(copy, node, node),
  ArrayExpression: parts,
  BinaryExpression: parts,
  TemplateLiteral: parts,
  ConditionalExpression(copy, { test, consequent, alternate }) {
    condition(copy, test, consequent, alternate);
    for (const arm of [consequent, alternate]) expressionArm(copy, arm, copy.isNew(test));
  },
  // A minifier joins statements with commas.
  SequenceExpression(copy, { expressions }) {
    for (const each of expressions) {
      const slot = copy.slot(each.extra?.parenStart ?? each.start, ',');
      copy.step(slot, () => (each === expressions.at(-1) ? visit : guarded)(copy, each));
    }
  },
  VariableDeclarator(copy, { id, init }) {
    visit(copy, id);
    guarded(copy, init, id.type === 'Identifier' ? {} : { kind: id.type === 'ArrayPattern' ? 'tuple' : 'pattern' }, id.name);
  },
  Property(copy, { computed, key, value }) {
    if (computed) visit(copy, key);
    visit(copy, value);
  },
  AssignmentPattern(copy, { left, right }) {
    visit(copy, left);
    visit(copy, right, left.name);
  },
  ExportDefaultDeclaration(copy, { declaration }) {
    if (declaration.type.endsWith('Declaration')) visit(copy, declaration);
    else guarded(copy, declaration, {}, 'default');
  },
  ObjectExpression(copy, node) {
    registerObject(copy, node, () => {
      for (const property of node.properties) {
        if (property.computed) visit(copy, property.key);
        if (property.shorthand) visit(copy, property.value);
        else part(copy, property.value ?? property, node);
      }
    });
  },
};

/**
 * @param {Copy} copy
 * @param {string} first a statement to begin the file with
 */
function rewrite(copy, first) {
  const list = copy.outline.program.body;
  if (list.some((/** @type {Syntax} */ each) => each.directive === undefined)) body(copy, list, copy.outline.text.length, false, first);
}

module.exports = { rewrite };
