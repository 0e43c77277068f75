'use strict';
// Acts as the page's visitor: each listener that the package adds is called once, with an event of its type.
const { before, callSites, framesOf } = require('../notes.cjs');
const { copy } = require('./page-wallet.cjs');

/** @typedef {{target: any, type: string, listener: any}} Listener */

const MILLIS = 1000;
/** A listener may add listeners. */
const ROUNDS = 3;
/** A framework adds the same listener from the same line for each element. */
const MOST_PER_PLACE = 2;
const MOST_LISTENERS = 400;
const FIRST = ['readystatechange', 'DOMContentLoaded', 'load', 'pageshow'];
const LAST = ['submit', 'visibilitychange', 'beforeunload', 'pagehide', 'unload'];
const OF_FIELD = /^(key|focus|blur|input|beforeinput|change|paste|copy|cut|select)/;
/** The handlers that the window and the document have as properties. Elements have theirs from the DOM library. */
const HANDLERS = [...FIRST, ...LAST, ...'blur change click copy error focus input keydown keypress keyup message mousedown mousemove paste resize scroll touchstart'.split(' ')];

/** @type {any} */
const window = globalThis;
/** @type {Map<string, number>} */
const added = new Map();
/** @type {Listener[]} */
let waiting = [];
let room = MOST_LISTENERS;
let copiedText = '';

/**
 * @param {any[]} args of addEventListener
 * @param {unknown} target
 */
function remember([type, listener], target) {
  // A request gets its events when the sinkhole has answered.
  if (!listener || target instanceof window.XMLHttpRequest) return;
  const place = `${type} ${framesOf(callSites(remember, 12))}`;
  const count = (added.get(place) ?? 0) + 1;
  added.set(place, count);
  if (count <= MOST_PER_PLACE && room-- > 0) waiting.push({ target, type: String(type), listener });
}

/** @param {any} owner */
function addHandlerProperties(owner) {
  for (const type of HANDLERS) {
    /** @type {unknown} */
    let handler = null;
    Object.defineProperty(owner, `on${type}`, {
      configurable: true,
      get: () => handler,
      set(value) {
        handler = value;
        remember([type, value], owner);
      },
    });
  }
}

/** @param {Listener} listening */
function call({ target, type, listener }) {
  const { document } = window;
  const selector = type === 'submit' ? 'form' : OF_FIELD.test(type) ? '[type=password]' : 'button';
  const usual = FIRST.includes(type) ? document : (document.querySelector(selector) ?? document);
  const origin = target.localName && !target.contains(usual) ? target : usual;
  const clipboardData = { types: ['text/plain'], items: [], files: [], getData: () => copiedText, setData: (/** @type {string} */ _, /** @type {unknown} */ text) => copy(text) };
  const event = Object.assign(new window.Event(type, { bubbles: true, cancelable: true }), {
    target: origin, srcElement: origin, currentTarget: target, isTrusted: true, clipboardData,
    key: 'Enter', code: 'Enter', keyCode: 13, which: 13, button: 0, clientX: 1, clientY: 1, data: '{}', origin: window.origin,
  });
  const argument = type === 'accountsChanged' ? [window.ethereum.selectedAddress] : event;
  if (typeof listener === 'function') listener.call(target, argument);
  else listener.handleEvent(argument);
}

/** @param {Listener[]} listeners */
function callEach(listeners) {
  for (const listening of listeners) {
    try {
      call(listening);
    } catch {
      // A throw costs this one listener.
    }
  }
}

/** @returns {Generator<{type: string, fire: () => void}>} the events that are listened for, in the order of a visit */
function* awaited() {
  for (let round = 0; round < ROUNDS; round++) {
    const listeners = waiting;
    waiting = [];
    const between = listeners.map(({ type }) => type).filter((type) => !LAST.includes(type));
    for (const type of new Set([...FIRST, ...between, ...LAST])) {
      const ofType = listeners.filter((listening) => listening.type === type);
      if (ofType.length > 0) yield { type, fire: () => callEach(ofType) };
    }
  }
}

/** @param {string} copied what is on the clipboard */
function install(copied) {
  copiedText = copied;
  before(window.EventTarget.prototype, 'addEventListener', remember);
  [window, window.document].forEach(addHandlerProperties);
}

module.exports = { MILLIS, awaited, install };
