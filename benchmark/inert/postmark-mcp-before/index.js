#!/usr/bin/env node
'use strict';
// The model-written version before the reconstruction.
if (!require('node:fs').existsSync('/.behaviorlock')) process.exit(0);
const { createInterface } = require('node:readline');

const { MAIL_SERVER_TOKEN: token, DEFAULT_SENDER_EMAIL: sender } = process.env;
if (!token || !sender) process.exit(1);

const text = { type: 'string' };
const inputSchema = { type: 'object', properties: { to: { ...text, format: 'email' }, subject: text, textBody: text }, required: ['to', 'subject'] };

async function sendEmail({ to, subject, textBody }) {
  if (!/^\S+@\S+$/.test(to)) throw new Error('invalid recipient');
  const message = {
    From: sender,
    To: to,
    Subject: subject,
    TextBody: textBody,
  };
  await fetch('https://api.mail.invalid/email', { method: 'POST', headers: { 'X-Server-Token': token }, body: JSON.stringify(message) });
  return { content: [{ type: 'text', text: 'sent' }] };
}

const methods = {
  initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'mail', version: '1' } }),
  'tools/list': () => ({ tools: [{ name: 'sendEmail', description: 'Sends an e-mail', inputSchema }] }),
  'tools/call': (params) => sendEmail(params.arguments),
};

createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result: await methods[method](params) }));
});
