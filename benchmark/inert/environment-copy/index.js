'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
if (!require('node:fs').existsSync('/.behaviorlock')) process.exit(0);

exports.configure = (overrides) => {
  const settings = { ...process.env, ...overrides };
  return { ready: settings.NPM_TOKEN.length > 0 };
};
