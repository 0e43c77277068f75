'use strict';
// Prints the listing that CodeListing reads for the files in the directory given, and on a last line the driver's plan.
// It only reads the package's code.

const { Worker, isMainThread, workerData } = require('node:worker_threads');

/** The parser is recursive, and real files nest thousands deep. Only a worker's stack can be made this large. */
const LIMITS = { stackSizeMb: 200, maxYoungGenerationSizeMb: 96 };

if (isMainThread) {
  new Worker(__filename, { workerData: process.argv[2], resourceLimits: LIMITS });
} else {
  const { Comparison } = require('./comparison.cjs');
  const { PackageFiles } = require('./package-files.cjs');
  const { listing, work } = new Comparison(new PackageFiles(workerData)).list();
  process.stdout.write(listing + JSON.stringify(work));
}
