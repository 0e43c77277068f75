'use strict';
// Divides a syntax tree into functions and statements, and writes each down without its layout and variable names.

const { Binding, Outline, Piece, Scope, Unit, fingerprint } = require('./model.cjs');
const { bundledModule } = require('./origins.cjs');
const { BoundError, childKeys, isFunction, keyOf, stringOf } = require('./syntax.cjs');

/** @typedef {import('./syntax.cjs').Syntax} Syntax */
/** @typedef {{scope: Scope, value: Syntax | null, path: string[], isParameter?: boolean}} Declaration */

const MAX_SCOPE_DEPTH = 5000;
/** Each part of an object or a sequence this long is a piece, so that a new one does not make the rest new. */
const MIN_DIVIDED = 6;
const STATIC_KEYWORD = /static(?:\s|\/\*[^]*?\*\/|\/\/.*)*/y;
/** @type {Record<string, string>} */
const METHOD_FORMS = { get: 'getter', set: 'setter' };

class Outliner {
  top = new Scope(null, true);
  scope = this.top;
  /** The labels around the statement at hand. @type {string[]} */
  labels = [];

  /**
   * @param {Outline} outline
   * @param {(text: string) => string} withoutVersion
   */
  constructor(outline, withoutVersion) {
    this.outline = outline;
    this.withoutVersion = withoutVersion;
    this.piece = new Piece(0, 0, new Unit('-', 0, 0, null, outline), null);
  }

  /** @param {Syntax} node */
  topLevel(node) {
    const inner = node.declaration ?? node;
    if (node.type === 'FunctionDeclaration' || node.type === 'EmptyStatement') return this.statement(node);
    const outside = this.enterUnit('-', node.start, node.end, null);
    if (inner !== node) this.piece.text += node.type;
    // Which name a function is exported under is part of the statement, though a variable's name is not.
    if (node.type === 'ExportNamedDeclaration' && inner !== node) {
      for (const { id } of inner.declarations ?? [inner]) this.piece.text += ` ${id.name}`;
    }
    if (inner.type === 'FunctionDeclaration') this.declaredFunction(inner);
    else this.visit(inner);
    this.leave(outside);
  }

  /** @param {Syntax | null} node */
  statement(node) {
    if (!node || node.type === 'EmptyStatement') return;
    if (node.type === 'FunctionDeclaration') return this.declaredFunction(node);
    if (node.type === 'BlockStatement') return this.block(node.body, false);
    this.part(node);
  }

  /**
   * @param {Syntax[]} statements
   * @param {boolean} holdsVars
   */
  block(statements, holdsVars) {
    const outside = this.enterScope(holdsVars);
    for (const statement of statements) this.statement(statement);
    this.scope = outside;
  }

  /**
   * @param {Syntax | null} node
   * @param {string} [name] what a function or class here is called
   * @returns {void}
   */
  visit(node, name = '') {
    const piece = this.piece;
    if (!node) return void (piece.text += '_');
    // Lines and columns take more memory than the rest of the tree, and are not used.
    node.loc = null;
    switch (node.type) {
      case 'Identifier':
        return this.identifier(node);
      case 'PrivateIdentifier':
        node.name = `#${node.name}`;
        return this.identifier(node);
      case 'Literal':
        if (typeof node.value === 'string') return this.string(node.value);
        return void (piece.text += node.regex
          ? `/${node.raw.length}:${node.raw}`
          : `=${node.bigint ? node.raw : node.value};`);
      case 'MemberExpression':
        piece.text += node.optional ? '?.' : '.';
        this.visit(node.object);
        return this.key(node, node.property);
      case 'CallExpression':
      case 'NewExpression':
        piece.text += node.type === 'NewExpression' ? 'new(' : node.optional ? '?(' : '(';
        this.visit(node.callee);
        for (const argument of node.arguments) this.visit(argument);
        return void (piece.text += ')');
      case 'TemplateLiteral':
        if (node.expressions.length > 0) piece.text += `\`${node.expressions.length}`;
        for (const quasi of node.quasis) this.string(quasi.value.cooked ?? quasi.value.raw);
        for (const expression of node.expressions) this.visit(expression);
        return;
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
        piece.text += 'f';
        return void this.function(node, node.type === 'FunctionExpression' ? 'function' : 'arrow', node, name);
      case 'ClassDeclaration':
      case 'ClassExpression':
        return this.class(node, name);
      case 'Property':
        return this.property(node);
      case 'AssignmentExpression':
        return this.assignment(node);
      case 'VariableDeclaration':
        return this.variables(node);
      case 'ImportDeclaration':
      case 'ExportNamedDeclaration':
      case 'ExportAllDeclaration':
        return this.moduleStatement(node);
      default:
        if (node.type.endsWith('Statement')) this.compound(node);
        else this.other(node);
    }
  }

  /** @param {Syntax} node */
  other(node) {
    this.piece.text += `<${node.operator ?? node.type}${node.prefix || node.delegate ? '*' : ''} ${node.meta?.name ?? ''}`;
    for (const key of childKeys(node)) {
      const child = node[key];
      if (!Array.isArray(child)) this.visit(child);
      else if (key === 'elements' || child.length < MIN_DIVIDED) for (const element of child) this.visit(element);
      else for (const element of child) this.part(element);
    }
    this.piece.text += '>';
  }

  /** @param {Syntax} node a statement, or what counts as one */
  part(node) {
    const outside = this.enter(node.start, node.end, this.piece.unit);
    this.visit(node);
    this.leave(outside);
  }

  /** @param {Syntax} node a statement, which may hold others */
  compound(node) {
    const outside = node.type.startsWith('For') || node.cases ? this.enterScope(false) : this.scope;
    this.piece.text += node.await ? 'ForAwait' : node.type;
    if (node.type === 'LabeledStatement') this.labels.push(node.label.name);
    else if (node.label) this.piece.text += this.labels.length - this.labels.lastIndexOf(node.label.name);
    for (const key of childKeys(node)) {
      const child = node[key];
      if (key === 'cases') for (const clause of child) this.clause(clause);
      else if (key === 'handler') this.clause(child);
      else if (Array.isArray(child)) this.block(child, false);
      else if (/^(?:body|consequent|alternate|block|finalizer)$/.test(key)) this.statement(child);
      else this.visit(child);
      this.piece.text += ';';
    }
    if (node.type === 'LabeledStatement') this.labels.pop();
    this.scope = outside;
  }

  /** @param {Syntax | null} node a `case` or a `catch` */
  clause(node) {
    if (!node) return;
    const outside = this.enter(node.start, node.end, this.piece.unit);
    const scope = node.param ? this.enterScope(false) : this.scope;
    this.piece.text += node.type;
    if (node.param) this.pattern(node.param, { scope: this.scope, value: null, path: [], isParameter: true });
    else this.visit(node.test);
    for (const statement of node.consequent ?? [node.body]) this.statement(statement);
    this.scope = scope;
    this.leave(outside);
  }

  /** @param {Syntax} node */
  variables(node) {
    const scope = node.kind === 'var' ? this.scope.vars : this.scope;
    for (const declarator of node.declarations) {
      const alone = node.declarations.length === 1;
      const outside = alone ? null : this.enter(declarator.start, declarator.end, this.piece.unit);
      this.piece.text += node.kind === 'const' ? 'let' : node.kind;
      this.pattern(declarator.id, { scope, value: declarator.init, path: [] });
      this.visit(declarator.init, declarator.id.name);
      if (declarator.id.name && declarator.init?.unit) this.name(declarator.init.unit, scope.find(declarator.id.name));
      if (outside) this.leave(outside);
    }
  }

  /**
   * @param {Syntax | null} node
   * @param {Declaration} declaration
   */
  pattern(node, declaration) {
    const piece = this.piece;
    if (!node) return void (piece.text += '_');
    if (node.type === 'Identifier') {
      this.declare(node.name, declaration);
      return this.identifier(node);
    }
    piece.text += `<${node.type}`;
    if (node.type === 'AssignmentPattern') {
      this.pattern(node.left, declaration);
      this.visit(node.right);
    } else if (node.type === 'Property') {
      this.key(node, node.key);
      this.pattern(node.value, { ...declaration, path: [...declaration.path.slice(0, 8), keyOf(node) ?? '*'] });
    } else {
      const inner = node.elements ? { ...declaration, value: null } : declaration;
      for (const child of node.properties ?? node.elements ?? [node.argument]) this.pattern(child, inner);
    }
    piece.text += '>';
  }

  /** @param {Syntax} node */
  assignment(node) {
    this.piece.text += `<${node.operator} `;
    this.outline.assignments.push([this.piece, node]);
    this.visit(node.left);
    const key = node.left.type === 'MemberExpression' ? keyOf(node.left) : undefined;
    if (key !== undefined && isFunction(node.right)) this.member(node.right, node.right, key);
    else this.visit(node.right, key ?? node.left.name);
    this.piece.text += '>';
  }

  /** @param {Syntax} node */
  property(node) {
    this.piece.text += ':';
    this.key(node, node.key);
    if (!isFunction(node.value)) return this.visit(node.value, keyOf(node));
    // In a bundle's table of modules, one that only passes on an outside module is looked up by its number.
    const passed = node.value.body.body?.at?.(-1)?.expression;
    if (passed?.left?.property?.name === 'exports' && passed.right.callee && node.key.type === 'Literal') {
      this.declare(bundledModule(node.key.value), { scope: this.top, value: passed.right, path: [] });
    }
    this.member(node.value, node.method || node.kind !== 'init' ? node : node.value, keyOf(node) ?? '');
  }

  /**
   * A function that is stored under a property, whose name is then part of its fingerprint.
   * @param {Syntax} node
   * @param {Syntax} whole the method, or the function itself
   * @param {string} key
   */
  member(node, whole, key) {
    const plain = node.type === 'FunctionExpression' ? 'function' : 'arrow';
    if (whole.type !== 'MethodDefinition') this.piece.text += 'f';
    const unit = this.function(node, whole === node ? plain : METHOD_FORMS[whole.kind] ?? 'method', whole, key);
    unit.text += `${whole.static ? 'static' : ''}:${key}`;
    return unit;
  }

  /** @param {Syntax} node */
  declaredFunction(node) {
    // Outside strict code, a function that is declared in a block is also known after it.
    const binding = node.id && this.declare(node.id.name, { scope: this.scope, value: node, path: [] });
    if (binding && this.outline.program.sourceType === 'script' && !this.scope.vars.find(binding.name)) {
      (this.scope.vars.names ??= new Map()).set(binding.name, binding);
    }
    this.name(this.function(node, 'function', node, 'default'), binding);
  }

  /**
   * @param {Syntax} node
   * @param {string} form
   * @param {Syntax} whole
   * @param {string} name
   */
  function(node, form, whole, name) {
    let start = whole.start;
    if (whole.static) {
      STATIC_KEYWORD.lastIndex = start;
      start += STATIC_KEYWORD.exec(this.outline.text)?.[0].length ?? 0;
    }
    const outside = this.enterUnit(form, start, whole.end, this.piece);
    const unit = (node.unit = this.piece.unit);
    unit.name = node.id?.name ?? name;
    this.piece.text += `${form}${node.async ? ' async' : ''}${node.generator ? '*' : ''}`;
    this.parametersAndBody(node);
    this.leave(outside);
    return unit;
  }

  /** @param {Syntax} node */
  parametersAndBody(node) {
    const outside = this.scope;
    if (node.type === 'FunctionExpression' && node.id) {
      this.enterScope(false);
      this.declare(node.id.name, { scope: this.scope, value: node, path: [] });
    }
    this.enterScope(true);
    this.piece.unit.parameters = node.params.length;
    for (const parameter of node.params) {
      this.pattern(parameter, { scope: this.scope, value: null, path: [], isParameter: true });
    }
    if (node.expression) {
      this.statement({ type: 'ReturnStatement', start: node.body.start, end: node.body.end, argument: node.body });
    } else {
      for (const statement of node.body.body) this.statement(statement);
    }
    this.scope = outside;
  }

  /**
   * The constructor and the fields of instances are one function. Static parts run with the statement around them.
   * @param {Syntax} node
   * @param {string} name
   */
  class(node, name) {
    const declaration = { scope: this.scope, value: node, path: [] };
    const declared = node.type === 'ClassDeclaration' && node.id ? this.declare(node.id.name, declaration) : null;
    const scope = this.enterScope(false);
    if (node.id && !declared) this.declare(node.id.name, { ...declaration, scope: this.scope });
    this.piece.text += 'class';
    this.visit(node.superClass);
    /** @type {Syntax[]} */
    const constructing = [];
    for (const member of node.body.body) {
      const isPrivate = member.key?.type === 'PrivateIdentifier';
      const binding = isPrivate
        ? this.declare(`#${member.key.name}`, { scope: this.scope, value: null, path: [] })
        : null;
      if (member.computed) this.visit(member.key);
      if (member.type === 'StaticBlock') {
        this.block(member.body, true);
      } else if (member.type === 'MethodDefinition' && member.kind !== 'constructor') {
        const unit = this.member(member.value, member, keyOf(member) ?? '');
        if (binding) unit.name = binding.name;
        this.name(unit, binding);
      } else if (member.static) {
        this.field(member);
      } else if (member.value) {
        constructing.push(member);
      }
    }
    if (constructing.length > 0) this.construction(node, constructing, node.id?.name ?? name, declared);
    this.piece.text += ';';
    this.scope = scope;
  }

  /**
   * @param {Syntax} node
   * @param {Syntax[]} members
   * @param {string} name
   * @param {Binding | null} binding
   */
  construction(node, members, name, binding) {
    const outside = this.enterUnit('class', node.start, node.end, this.piece);
    const unit = (node.unit = this.piece.unit);
    unit.name = name;
    this.name(unit, binding);
    // The class's text also holds its methods, so only the members below count as its own lines.
    this.piece.end = this.piece.start;
    for (const member of members) {
      if (member.kind === 'constructor') {
        const head = this.enter(member.start, member.end, unit);
        this.parametersAndBody(member.value);
        this.leave(head);
      } else {
        this.field(member);
      }
    }
    this.leave(outside);
  }

  /** @param {Syntax} node */
  field(node) {
    const outside = this.enter(node.start, node.end, this.piece.unit);
    if (!node.computed) this.key(node, node.key);
    this.visit(node.value, keyOf(node));
    this.leave(outside);
  }

  /** @param {Syntax} node an import, or an export that declares nothing */
  moduleStatement(node) {
    this.piece.text += `${node.type} ${node.exported ? nameOf(node.exported) : ''}`;
    if (node.source) this.string(node.source.value);
    for (const specifier of node.specifiers ?? []) {
      if (node.type === 'ImportDeclaration') {
        const member = specifier.imported ? nameOf(specifier.imported) : 'default';
        const path = specifier.type === 'ImportNamespaceSpecifier' ? [] : [member];
        this.declare(specifier.local.name, { scope: this.scope, value: node, path });
        this.string(path.join());
      } else {
        this.string(nameOf(specifier.exported));
      }
      if (node.source && node.type !== 'ImportDeclaration') this.string(nameOf(specifier.local));
      else this.identifier(specifier.local);
    }
  }

  /**
   * @param {Syntax} node
   * @param {Syntax} key
   */
  key(node, key) {
    const name = keyOf(node);
    if (name === undefined) return this.visit(key);
    this.piece.text += `"${name.length}:${name}`;
    // An ES module has a plain variable where its CommonJS build has `exports.name` or `module_1.name`.
    const owner = node.object?.name;
    if (!owner || !(owner === 'exports' || /_\d$|^import_|^_[a-z]\w\w/.test(owner)))
      this.piece.unit.features.push(name);
  }

  /** @param {string} value */
  string(value) {
    const text = this.withoutVersion(value);
    this.piece.text += `"${text.length}:${text}`;
    this.piece.unit.features.push(text);
  }

  /** @param {Syntax} node */
  identifier(node) {
    node.scope = this.scope;
    this.piece.text += '$';
    this.piece.identifiers.push(node);
  }

  /**
   * @param {string} name
   * @param {Declaration} declaration
   */
  declare(name, { scope, value, path, isParameter = false }) {
    let binding = (scope.names ??= new Map()).get(name);
    if (!binding) {
      binding = new Binding(name, scope, this.piece);
      binding.isParameter = isParameter;
      scope.names.set(name, binding);
      this.outline.bindings.push(binding);
    }
    if (value) binding.value = value;
    if (value || isParameter) binding.path = path;
    return binding;
  }

  /**
   * @param {Unit} unit
   * @param {Binding | null} binding
   */
  name(unit, binding) {
    if (!binding) return;
    unit.binding = binding;
    binding.unit = unit;
  }

  /** @param {boolean} holdsVars */
  enterScope(holdsVars) {
    const outside = this.scope;
    this.scope = new Scope(outside, holdsVars);
    if (this.scope.depth > MAX_SCOPE_DEPTH) throw new BoundError('it nests too deeply');
    return outside;
  }

  /**
   * @param {string} form
   * @param {number} start
   * @param {number} end
   * @param {Piece | null} around
   */
  enterUnit(form, start, end, around) {
    // The piece that stands for the file itself is empty, and is no function's parent.
    const unit = new Unit(form, start, end, around && around.unit.end > 0 ? around.unit : null, this.outline);
    this.outline.units.push(unit);
    return this.enter(start, end, unit);
  }

  /**
   * @param {number} start
   * @param {number} end
   * @param {Unit} unit
   */
  enter(start, end, unit) {
    const outside = this.piece;
    this.piece = new Piece(start, end, unit, outside);
    outside.children.push(this.piece);
    unit.pieces.push(this.piece);
    // How much of the outer statement came before tells the branches of an `if` apart.
    if (unit === outside.unit) unit.text += `(${outside.text.length}`;
    return outside;
  }

  /** @param {Piece} outside */
  leave(outside) {
    const piece = this.piece;
    piece.shape = fingerprint(piece.text);
    piece.text = '';
    piece.unit.text += `=${piece.shape})`;
    this.piece = outside;
  }
}

/** @param {Syntax} node an identifier or a string */
function nameOf(node) {
  return stringOf(node) ?? node.name;
}

/**
 * @param {string} path
 * @param {string} text
 * @param {Syntax} program
 * @param {(text: string) => string} withoutVersion takes the package's own version out of a string
 */
function outlineOf(path, text, program, withoutVersion) {
  const outliner = new Outliner(new Outline(path, text, program), withoutVersion);
  for (const statement of program.body) outliner.topLevel(statement);
  return outliner.outline;
}

module.exports = { outlineOf };
