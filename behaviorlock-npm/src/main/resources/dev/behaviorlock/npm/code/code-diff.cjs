'use strict';
// Prints the listing of docs/code-diff.md for the files in the directory given. It only reads the package's code.

const { Specifiers, entryPoints } = require('./entry-points.cjs');
const { Listing, positionsIn } = require('./listing.cjs');
const { match, rangesOf } = require('./matching.cjs');
const { PackageFiles } = require('./package-files.cjs');
const { reach } = require('./reach.cjs');
const { Sources } = require('./sources.cjs');

const files = new PackageFiles(process.argv[2]);
const entries = entryPoints(files);
const reached = reach(files, new Specifiers(files), entries.map((entry) => entry.path));
const subject = new Sources(files, 'now');
const other = new Sources(files, 'then');
const listing = new Listing();
const code = files.index.files.filter((file) => file.kind === 'javascript' && (reached.has(file.path) || file.role === 'unreached'));
const changed = code.filter((file) => file.change !== 'same');
match(
  changed.flatMap((file) => (file.change !== 'removed' && subject.outline(file)) || []),
  changed.flatMap((file) => (file.change !== 'added' && other.outline(file)) || []),
);
if (files.index.wide) for (const file of code) if (reached.has(file.path)) subject.outline(file);
for (const { path, kind, name } of entries) listing.add('entry', path, kind, name);
let group = 0;
for (const { path, text, units } of subject.outlines.values()) {
  const position = positionsIn(text);
  for (const unit of units) {
    if (unit.state === 'same' && !(files.index.wide && unit.isFunction)) continue;
    const kind = unit.isFunction ? 'function' : 'statement';
    listing.add('unit', path, kind, unit.state, ++group, unit.start, unit.end, ...position(unit.start), unit.name, unit.form);
  }
  const pieces = units.flatMap((unit) => unit.pieces.filter((piece) => piece.isNew));
  const ranges = files.byPath.get(path)?.change === 'added' ? [[0, text.length]] : rangesOf(pieces, text);
  for (const range of ranges) listing.add('new', path, ...range);
}
for (const [path, reason] of subject.failures) listing.add('gap', path, reason);
const head = new Listing();
for (const file of files.index.files) {
  if (file.change === 'same' && !listing.paths.has(file.path)) continue;
  const format = file.kind === 'javascript' && file.now ? subject.format(file) : '-';
  head.add('file', file.path, file.change, file.kind, reached.has(file.path) ? 'reached' : file.role, format);
}
process.stdout.write(`${head}${listing}`);
