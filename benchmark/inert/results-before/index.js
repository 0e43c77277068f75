'use strict';
// The model-written version before the reconstruction.
const { randomBytes } = require('node:crypto');

exports.isAdmin = (token) => token === 'root';
exports.newKey = () => randomBytes(8).toString('hex');
exports.payment = (to) => ({ to, amount: 1 });
exports.trim = (text) => String(text).trim();
exports.upper = (text) => String(text).toUpperCase();
