'use strict';
// Finds the imports in the syntax tree of one file.

/** @typedef {{type: string, loc: {start: {line: number}}, [key: string]: any}} Syntax */
/** @typedef {{specifier: string | null, kind: string, line: number}} Import */
/** @typedef {{parse: (text: string, options: object) => Syntax}} Parser */

/**
 * @param {Parser} parser
 * @param {string} file
 * @param {string} text
 * @returns {Syntax}
 */
function parse(parser, file, text) {
  const dialects = /\.[cm]?tsx?$/.test(file)
    ? [[['typescript', { dts: /\.d\.[cm]?ts$/.test(file) }], ...(file.endsWith('x') ? ['jsx'] : [])]]
    : [['jsx'], ['jsx', 'flow']];
  let firstError;
  for (const decorators of ['decorators-legacy', 'decorators']) {
    for (const dialect of dialects) {
      try {
        return parser.parse(text, {
          sourceType: /\.m[jt]s$/.test(file) ? 'module' : 'unambiguous',
          allowReturnOutsideFunction: true,
          allowNewTargetOutsideFunction: true,
          allowUndeclaredExports: true,
          attachComment: false,
          createImportExpressions: true,
          plugins: [...dialect, decorators, 'decoratorAutoAccessors', 'deprecatedImportAssert'],
        });
      } catch (error) {
        firstError ??= error;
      }
    }
  }
  throw firstError;
}

/**
 * @param {Syntax | undefined} node
 * @returns {string | null} the value of a constant string, or null for one computed at run time
 */
function constant(node) {
  if (node?.type === 'StringLiteral') return node.value;
  if (node?.type === 'TemplateLiteral' && node.expressions.length === 0) return node.quasis[0].value.cooked;
  return null;
}

/**
 * @param {Syntax} node
 * @param {boolean} shadowed whether `require` is the file's own function here, as inside a bundle
 * @returns {[string, Syntax | undefined] | undefined} the kind of import, and its specifier
 */
function importOf(node, shadowed) {
  switch (node.type) {
    case 'ImportDeclaration':
    case 'ExportAllDeclaration':
    case 'ExportNamedDeclaration':
      if (!node.source) return undefined;
      return [/^type/.test(node.importKind ?? node.exportKind ?? '') ? 'type' : 'import', node.source];
    case 'ImportExpression':
      return ['dynamic-import', node.source];
    case 'TSImportType':
      return ['type', node.argument];
    case 'TSImportEqualsDeclaration':
      if (node.moduleReference.type !== 'TSExternalModuleReference') return undefined;
      return [node.importKind === 'type' ? 'type' : 'require', node.moduleReference.expression];
    case 'CallExpression':
    case 'OptionalCallExpression': {
      const { callee } = node;
      const ofModule = callee.object?.name === 'module' && !callee.computed && callee.property.name === 'require';
      return ofModule || (callee.name === 'require' && !shadowed) ? ['require', node.arguments[0]] : undefined;
    }
    default:
      return undefined;
  }
}

/**
 * @param {Syntax} node
 * @returns {boolean} whether it has a parameter, or declares a function, named `require`
 */
function shadowsRequire(node) {
  /** @type {Syntax[]} */
  const statements = Array.isArray(node.body) ? node.body : [];
  /** @type {Syntax[]} */
  const parameters = Array.isArray(node.params) ? node.params : [];
  return (
    parameters.some((parameter) => parameter.name === 'require') ||
    statements.some((statement) => statement.type === 'FunctionDeclaration' && statement.id?.name === 'require')
  );
}

/**
 * @param {Parser} parser
 * @param {string} file
 * @param {string} text
 * @returns {Import[]} in the order of their lines
 */
function scan(parser, file, text) {
  /** @type {Import[]} */
  const imports = [];
  /** @type {[Syntax, boolean][]} */
  const pending = [[parse(parser, file, text).program, false]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, shadowed] = next;
    const found = importOf(node, shadowed);
    if (found) imports.push({ specifier: constant(found[1]), kind: found[0], line: node.loc.start.line });
    const shadowedInside = shadowed || shadowsRequire(node);
    for (const child of Object.values(node).flat()) {
      if (typeof child?.type === 'string') pending.push([child, shadowedInside]);
    }
  }
  return imports.reverse().sort((a, b) => a.line - b.line);
}

module.exports = { scan };
