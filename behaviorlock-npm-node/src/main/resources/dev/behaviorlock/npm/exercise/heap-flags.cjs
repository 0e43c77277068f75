'use strict';
// The driver's first preload. Node ships its own modules compiled, but V8 refuses that code while any of its flags is set.
// The heap has its size by now, so the flags from the supervisor can be taken back, which saves a quarter of a short process.

/** @returns {{setFlagsFromString(flags: string): void}} if possible without node:v8, which would be compiled the slow way */
function engine() {
  try {
    return Reflect.get(process, 'binding')('v8');
  } catch {
    return require('node:v8');
  }
}

engine().setFlagsFromString('--max-old-space-size=0 --min-semi-space-size=0');
// Child processes have no such flags.
process.env.NODE_OPTIONS = process.env.NODE_OPTIONS?.replace(`--require ${__filename} `, '');
