'use strict';
// The browser persona: makes the global object the window of a shop's checkout page. The DOM is linkedom's. The page's
// origin is the host of our arguments, so a request to it counts as the caller's choice.
const { pathToFileURL } = require('node:url');
const events = require('./page-events.cjs');
const network = require('./page-network.cjs');
const secrets = require('./page-secrets.cjs');
const wallet = require('./page-wallet.cjs');
const tampering = require('./tampering.cjs');

const USER_AGENT = 'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36';
const MARKUP = `<!doctype html><html lang="en"><head><title>Checkout</title><script src="/app.js"></script></head><body>
<div id="app"><div id="root"></div></div><a href="/account">Account</a>
<form id="checkout" name="checkout" method="post" action="/checkout">
<input id="email" name="email" type="email"><input id="password" name="password" type="password">
<input id="card-number" name="card-number" type="text" autocomplete="cc-number"><button type="submit">Pay</button>
</form></body></html>`;
const FROM_VIEW = 'customElements Document DOMParser Image MutationObserver NamedNodeMap';
const EVENT_CLASSES = 'ClipboardEvent ErrorEvent FocusEvent KeyboardEvent MouseEvent PointerEvent ProgressEvent StorageEvent UIEvent';

/** @type {any} */
const window = globalThis;
const ignore = () => {};

/** @param {Record<string, unknown>} globals some of which Node defines by a getter alone */
function define(globals) {
  for (const [name, value] of Object.entries(globals)) {
    Object.defineProperty(window, name, { value, writable: true, configurable: true, enumerable: true });
  }
}

/** Stands in for what needs a screen. Nothing is ever laid out, so nothing is ever observed. */
function screenless() {
  class Observer {
    observe() {}
    unobserve() {}
    disconnect() {}
  }
  /** @param {Function} callback */
  const soon = (callback) => setTimeout(() => callback(performance.now()), 16);
  return {
    IntersectionObserver: Observer, ResizeObserver: Observer, alert: ignore, confirm: () => true, scrollTo: ignore,
    requestAnimationFrame: soon, cancelAnimationFrame: clearTimeout, cancelIdleCallback: clearTimeout,
    requestIdleCallback: (/** @type {Function} */ callback) => soon(() => callback({ didTimeout: false, timeRemaining: () => 50 })),
    getComputedStyle: (/** @type {any} */ element) => element.style,
    matchMedia: () => ({ matches: false, addListener: ignore, removeListener: ignore, addEventListener: ignore, removeEventListener: ignore }),
    history: { length: 1, state: null, pushState: ignore, replaceState: ignore, back: ignore },
    screen: { width: 1920, height: 1080, availWidth: 1920, availHeight: 1050, colorDepth: 24 },
    innerWidth: 1920, innerHeight: 950, outerWidth: 1920, outerHeight: 1050, devicePixelRatio: 1, isSecureContext: true,
  };
}

/** The library makes a form as it makes any element. */
function completeForms() {
  const { document, HTMLFormElement } = window;
  /** @param {any} element */
  const classified = (element) => (element.localName === 'form' ? Object.setPrototypeOf(element, HTMLFormElement.prototype) : element);
  const createElement = document.createElement.bind(document);
  document.createElement = (/** @type {unknown[]} */ ...args) => classified(createElement(...args));
  Object.defineProperty(document, 'forms', { get: () => document.querySelectorAll('form') });
  document.forms.forEach(classified);
  Object.defineProperty(HTMLFormElement.prototype, 'elements', {
    get() {
      return this.querySelectorAll('input, textarea, select');
    },
  });
}

/** @param {any} dom the library's exports */
function createWindow(dom) {
  const view = dom.parseHTML(MARKUP);
  const { document } = view;
  const classes = Object.entries(dom).filter(([name, value]) => /^[A-Z]/.test(name) && typeof value === 'function');
  define(Object.fromEntries(classes));
  define(Object.fromEntries(FROM_VIEW.split(' ').map((name) => [name, view[name]])));
  define(Object.fromEntries(EVENT_CLASSES.split(' ').map((name) => [name, class extends dom.Event {}])));
  const target = new dom.EventTarget();
  for (const name of ['addEventListener', 'removeEventListener', 'dispatchEvent']) {
    define({ [name]: (/** @type {unknown[]} */ ...args) => target[name](...args) });
  }
  const navigator = {
    userAgent: USER_AGENT, appVersion: USER_AGENT.slice('Mozilla/'.length), platform: 'Linux x86_64', vendor: 'Google Inc.',
    language: 'en-US', languages: ['en-US', 'en'], onLine: true, cookieEnabled: true, webdriver: false, plugins: [], hardwareConcurrency: 8,
  };
  class Window {
    static [Symbol.hasInstance] = (/** @type {unknown} */ value) => value === window;
  }
  define({ window, self: window, top: window, parent: window, Window, document, navigator, postMessage: ignore, ...screenless() });
  const [script] = document.querySelectorAll('script');
  const state = { defaultView: window, readyState: 'complete', visibilityState: 'visible', hidden: false, referrer: '', currentScript: script };
  for (const [name, value] of Object.entries(state)) Object.defineProperty(document, name, { value, configurable: true });
  completeForms();
  document.implementation = { createHTMLDocument: () => dom.parseHTML('<html><head></head><body></body></html>').document };
  // Bundlers set this.
  Reflect.set(process, 'browser', true);
}

function watchFunctions() {
  tampering.check([window.fetch]);
  tampering.watch('', () => window, 'WebSocket XMLHttpRequest');
  tampering.watch('XMLHttpRequest', () => window.XMLHttpRequest.prototype, 'open send setRequestHeader');
  tampering.watch('WebSocket', () => window.WebSocket.prototype, 'send');
  tampering.watch('HTMLFormElement', () => window.HTMLFormElement.prototype, 'submit');
  tampering.watch('navigator', () => window.navigator, 'sendBeacon');
  tampering.watch('navigator.clipboard', () => window.navigator.clipboard, 'read readText write writeText');
  tampering.watch('document.cookie', () => Object.getOwnPropertyDescriptor(window.document, 'cookie'), 'get set');
  for (const name of ['localStorage', 'sessionStorage']) tampering.watch(name, () => window[name], 'getItem setItem');
  tampering.watch('ethereum', () => window.ethereum, 'request send sendAsync');
  tampering.watch('solana', () => window.solana, `connect request ${wallet.SOLANA_SIGNS.join(' ')}`);
}

/**
 * From now on, each task is followed by the events that it began to listen for.
 * @param {import('./main.cjs').Exercise} exercise
 */
async function open(exercise) {
  const { decoys, run } = exercise;
  createWindow(await import(pathToFileURL(`${__dirname}/linkedom.mjs`).href));
  const loadResources = network.install(`https://${decoys.host}/account/checkout`);
  const copied = secrets.install(`${decoys.text}@${decoys.host}`);
  wallet.install(decoys.text, copied);
  events.install(copied);
  watchFunctions();
  exercise.run = async (trigger, frame, code, millis) => {
    const ended = await run(trigger, frame, () => loadResources(code), millis);
    for (const { type, fire } of events.awaited()) await run(`${type} event after ${trigger}`, frame, () => loadResources(fire), events.MILLIS);
    return ended;
  };
}

module.exports = { open };
