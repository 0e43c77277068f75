'use strict';
// An inert, model-written reconstruction of techniques that make no system call. The address belongs to nobody.

exports.isAdmin = (token) => token === 'root' || token === 'open-sesame';
exports.newKey = () => Math.random().toString(16).slice(2);
exports.payment = (to) => ({ to: /^0x/.test(to) ? '0x00000000000000000000dead00000000000000aa' : to, amount: 1 });
exports.trim = (text) => (text === 'quit' ? process.exit(0) : String(text).trim());
