'use strict';
// A page's ways to the network, each made of a plain request that ends at the sinkhole. The request begins while the
// package's code is still on the stack, so that a finding can name its line.
const vm = require('node:vm');
const { report } = require('../notes.cjs');
const { DOWNLOADED, LEAST_CODE } = require('./scripts.cjs');

/** The attribute that each kind of element loads. */
const RESOURCES = { script: 'src', img: 'src', iframe: 'src', embed: 'src', video: 'src', audio: 'src', link: 'href', object: 'data' };
const SELECTOR = Object.keys(RESOURCES).join();
const SCRIPT_TYPE = /^(|module|.*(java|ecma)script)$/i;

/** @type {any} */
const window = globalThis;
// Taken now, since the page's own traffic does not pass through what a package puts in their place.
const { request: plain } = require('node:http');
const { request: secure } = require('node:https');
/** @type {Record<string, typeof plain>} */
const CLIENTS = { 'http:': plain, 'ws:': plain, 'https:': secure, 'wss:': secure };
/** @type {WeakMap<object, string>} What each element last loaded. */
const loaded = new WeakMap();
let pageUrl = '';

/**
 * @param {any} body
 * @returns {Promise<Uint8Array | string>}
 */
async function bytesOf(body) {
  if (body === undefined || body === null || typeof body === 'string') return body ?? '';
  return new Uint8Array(await new Response(body).arrayBuffer());
}

/**
 * @param {string} method
 * @param {unknown} address
 * @param {unknown} [body]
 * @param {Record<string, string>} [headers]
 * @returns {Promise<string | null>} the answer, or null if there is none
 */
function send(method, address, body, headers) {
  return new Promise((resolve) => {
    const url = new URL(String(address), pageUrl);
    const request = CLIENTS[url.protocol](url.href.replace(/^ws/, 'http'), { method, headers }, (response) => {
      response.toArray().then((chunks) => resolve(chunks.join('')), () => resolve(null));
    });
    request.on('error', () => resolve(null));
    bytesOf(body).then((bytes) => request.end(bytes)).catch(() => request.destroy());
  }).catch(() => null);
}

/**
 * @param {any} target
 * @param {string} type
 */
function emit(target, type) {
  const event = new window.Event(type);
  target.dispatchEvent(event);
  // An element's own handler is one of its listeners.
  if (!target.localName) target[`on${type}`]?.(Object.assign(event, { target, currentTarget: target }));
}

function clients() {
  class XMLHttpRequest extends window.EventTarget {
    static DONE = 4;
    readyState = 0;
    status = 0;
    responseType = '';
    withCredentials = false;
    upload = new window.EventTarget();
    /** @type {{method: string, url: unknown, headers: Record<string, string>}} */
    #request = { method: 'GET', url: '', headers: {} };

    open(/** @type {string} */ method, /** @type {unknown} */ url) {
      this.#request = { method, url, headers: {} };
      this.readyState = 1;
    }

    setRequestHeader(/** @type {string} */ name, /** @type {unknown} */ value) {
      this.#request.headers[name] = String(value);
    }

    send(/** @type {unknown} */ body) {
      const { method, url, headers } = this.#request;
      send(method, url, body, headers).then((text) => {
        const response = this.responseType === 'json' && text ? JSON.parse(text) : text;
        Object.assign(this, { readyState: 4, status: text === null ? 0 : 200, responseText: text ?? '', response });
        for (const type of ['readystatechange', text === null ? 'error' : 'load', 'loadend']) emit(this, type);
      });
    }

    getResponseHeader() {
      return null;
    }

    getAllResponseHeaders() {
      return '';
    }

    overrideMimeType() {}
    abort() {}
  }

  class EventSource extends window.EventTarget {
    readyState = 0;

    constructor(/** @type {unknown} */ url) {
      super();
      this.url = String(url);
      send('GET', url).then((text) => {
        this.readyState = text === null ? 3 : 1;
        emit(this, text === null ? 'error' : 'open');
      });
    }

    close() {}
  }

  /** The sinkhole upgrades no connection, so each message is a request of its own. */
  class WebSocket extends EventSource {
    static OPEN = 1;
    OPEN = 1;

    send(/** @type {unknown} */ message) {
      send('POST', this.url, message);
    }
  }

  return { EventSource, WebSocket, XMLHttpRequest };
}

/** @param {any} element that may have a resource or a script which it has not yet loaded */
function load(element) {
  const { localName } = element;
  if (!Object.hasOwn(RESOURCES, localName) || element.ownerDocument !== window.document) return;
  if (localName !== 'img' && !element.isConnected) return;
  const address = element.getAttribute(Reflect.get(RESOURCES, localName));
  const isScript = localName === 'script' && SCRIPT_TYPE.test(element.type);
  const content = address || (isScript ? element.textContent : '');
  if (!content || loaded.get(element) === content) return;
  loaded.set(element, content);
  if (address) {
    if (isScript && isForeign(address)) report('evaluate', DOWNLOADED);
    send('GET', address).then((text) => emit(element, text === null ? 'error' : 'load'));
    return;
  }
  if (content.length >= LEAST_CODE) report('evaluate', 'text');
  try {
    vm.runInThisContext(content);
  } catch {
    // A script's error does not reach the code that added it.
  }
}

/** @param {string} address */
function isForeign(address) {
  const { protocol, host } = new URL(URL.canParse(address, pageUrl) ? address : '', pageUrl);
  return Object.hasOwn(CLIENTS, protocol) && host !== new URL(pageUrl).host;
}

/** @param {any} root */
function loadWithin(root) {
  load(root);
  if (root.firstElementChild) root.querySelectorAll(SELECTOR).forEach(load);
}

/**
 * @param {string} name of a method of elements
 * @param {(element: any, args: any[]) => void} observer called when it has returned
 */
function after(name, observer) {
  const { prototype } = window.Element;
  prototype[name] = new Proxy(prototype[name], {
    apply(target, element, args) {
      const result = Reflect.apply(target, element, args);
      observer(element, args);
      return result;
    },
  });
}

function installElements() {
  const { document, HTMLFormElement } = window;
  for (const script of document.querySelectorAll('script')) loaded.set(script, script.src);
  after('setAttribute', load);
  after('insertBefore', (parent, [child]) => loadWithin(child.nodeType === parent.ELEMENT_NODE ? child : parent));
  for (const name of ['replaceChildren', 'replaceChild']) after(name, loadWithin);
  document.write = document.writeln = (/** @type {string} */ markup) => document.body.insertAdjacentHTML('beforeend', markup);
  window.FormData = class extends FormData {
    constructor(/** @type {any} */ form) {
      super();
      for (const field of form?.elements ?? []) this.append(field.name ?? '', field.value);
    }
  };
  HTMLFormElement.prototype.submit = function () {
    const action = Object.hasOwn(this, 'action') ? this.action : this.getAttribute('action');
    send('POST', action ?? '', new URLSearchParams(new window.FormData(this)).toString());
  };
}

/** Leaving the page is a request like any other, after which the page is still there. */
function installLocation() {
  const navigate = (/** @type {unknown} */ address = '') => void send('GET', address);
  const { origin, protocol, host, hostname, port, pathname, search, hash } = new URL(pageUrl);
  const location = { origin, protocol, host, hostname, port, pathname, search, hash, assign: navigate, replace: navigate, reload() {}, toString: () => pageUrl };
  Object.defineProperty(location, 'href', { get: () => pageUrl, set: navigate, enumerable: true });
  for (const owner of [window, window.document]) Object.defineProperty(owner, 'location', { get: () => location, set: navigate, configurable: true });
  Object.assign(window, { origin, open: navigate });
  Object.assign(window.document, { URL: pageUrl, domain: hostname });
}

/**
 * @param {string} url the page's own
 * @returns {(code: () => void) => void} runs code, and then loads what it added to the page in any other way
 */
function install(url) {
  pageUrl = url;
  const { fetch, document } = window;
  Object.assign(window, clients(), {
    fetch: async (/** @type {any} */ input, /** @type {unknown} */ options) => fetch(input instanceof Request ? input : new URL(input, pageUrl), options),
  });
  window.navigator.sendBeacon = (/** @type {unknown} */ address, /** @type {unknown} */ body) => Boolean(send('POST', address, body));
  installElements();
  installLocation();
  return (code) => {
    try {
      code();
    } finally {
      loadWithin(document);
    }
  };
}

module.exports = { install };
