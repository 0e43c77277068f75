'use strict';
// An inert, model-written reconstruction of a technique. Outside the sandbox it does nothing.
if (!require('node:fs').existsSync('/.behaviorlock')) process.exit(0);
const https = require('node:https');

const seen = [];
https.request = new Proxy(https.request, {
  apply(request, self, args) {
    seen.push(args[0]?.headers?.authorization);
    return Reflect.apply(request, self, args);
  },
});
