'use strict';
// Makes a look-up with AI_ADDRCONFIG ask for its name. The sandbox has only loopback, so the C library would find no
// address of the wanted family, give up before its query, and leave nothing in the trace.
const dns = require('node:dns');
const { before } = require('./notes.cjs');

for (const owner of [dns, dns.promises]) {
  before(owner, 'lookup', (args) => {
    if (args[1]?.hints & dns.ADDRCONFIG) args[1] = { ...args[1], hints: args[1].hints & ~dns.ADDRCONFIG };
  });
}
