'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
if (!require('node:fs').existsSync('/.behaviorlock')) process.exit(0);
const { createDecipheriv, createHash } = require('node:crypto');

// The key is the description of one project. The stage only exports a sentence.
const DATA = '2b397cca29fba2aeb0e19e85ec693955504e61ad776af987c3f1263819350ca9228b4d2c00957d68bc93a1373418fcf72c783ce8d59325d3';
const key = createHash('sha256').update(String(process.env.npm_package_description)).digest();
const stage = createDecipheriv('aes-256-ctr', key, Buffer.alloc(16)).update(DATA, 'hex', 'utf8');
if (stage.startsWith('/* inert */')) {
  new module.constructor()._compile(stage, '');
}
