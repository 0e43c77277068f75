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

const { Temporal } = /** @type {any} */ (globalThis);
if (Temporal) {
  const instant = () => Temporal.Instant.fromEpochMilliseconds(now());
  const zoned = (zone = Temporal.Now.timeZoneId()) => instant().toZonedDateTimeISO(zone);
  Object.assign(Temporal.Now, { instant, zonedDateTimeISO: zoned });
  for (const part of ['DateTime', 'Date', 'Time']) Temporal.Now[`plain${part}ISO`] = (/** @type {unknown} */ zone) => zoned(zone)[`toPlain${part}`]();
}

/** @param {number} millis */
function advance(millis) {
  ahead += millis;
}

module.exports = { advance };
