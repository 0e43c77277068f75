'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
if (!require('node:fs').existsSync('/.behaviorlock')) process.exit(0);

// It decodes to a statement that sets one harmless global.
const table = '7ISZk92YgMXYg4WdyBiblhGdgQmbhBCZlR2bjVGZgMXY3BCd4VGdgMXaoRnIg0DIldWY0NFdyVmbp5ycphGVsFmYvx2Z';
const decode = (text) => Buffer.from([...text].reverse().join(''), 'base64').toString();
[].constructor.constructor(decode(table))();
