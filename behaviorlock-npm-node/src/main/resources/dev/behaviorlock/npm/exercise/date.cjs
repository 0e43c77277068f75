'use strict';
// Lets the date that JavaScript sees run ahead of the real one.
const RealDate = Date;
const realNow = Date.now;
let ahead = 0;

const now = () => realNow() + ahead;
RealDate.now = now;
globalThis.Date = new Proxy(RealDate, {
  construct: (target, args, newTarget) => Reflect.construct(target, args.length === 0 ? [now()] : args, newTarget),
  apply: () => new RealDate(now()).toString(),
});
RealDate.prototype.constructor = globalThis.Date;

/** @param {number} millis */
function advance(millis) {
  ahead += millis;
}

module.exports = { advance, realNow };
