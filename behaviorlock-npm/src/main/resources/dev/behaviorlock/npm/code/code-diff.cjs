'use strict';
// Prints the listing of docs/code-diff.md for the files in the directory given. It only reads the package's code.

const { Comparison } = require('./comparison.cjs');
const { PackageFiles } = require('./package-files.cjs');

process.stdout.write(new Comparison(new PackageFiles(process.argv[2])).list());
