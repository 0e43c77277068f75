'use strict';
// Prints the listing that CodeListing reads, for the files in the directory given. It only reads the package's code.
// A second directory holds the same two versions the other way round, whose listing then needs little parsing.

const { Comparison } = require('./comparison.cjs');
const { PackageFiles } = require('./package-files.cjs');

/** As in ParserRun.java. No line of a listing is without a tab. */
const SEPARATOR = 'reversed\n';

const [directory, reversedDirectory] = process.argv.slice(2);
const comparison = new Comparison(new PackageFiles(directory));
process.stdout.write(comparison.list());
if (reversedDirectory) {
  const reversed = new Comparison(new PackageFiles(reversedDirectory));
  reversed.subject.inherit(comparison.other);
  reversed.other.inherit(comparison.subject);
  process.stdout.write(SEPARATOR + reversed.list());
}
