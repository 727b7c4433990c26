// Reads `{token, calls}` and repeats each call, with no retry, until a second line arrives. Then prints what failed.
import { once } from 'node:events';
import { request } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const PAUSE_MS = 150;
const input = createInterface({ input: process.stdin });
const { token, calls } = JSON.parse((await once(input, 'line'))[0]);
const summary = { answered: 0, failures: [] };
let stopped = false;
input.once('line', () => (stopped = true)).once('close', () => (stopped = true));

async function call(name, values) {
  const headers = {
    authorization: `Bearer ${token}`,
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  };
  // A connection each, so that every call depends on where the Service points at that moment.
  const options = { host: process.env.GATEWAY, method: 'POST', path: '/mcp', headers, agent: false };
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: values } });
  const [response] = await once(request(options).end(body), 'response');
  const answer = await text(response);
  if (!answer.includes('"content"') || /"isError":true|skipReason/.test(answer)) throw new Error(answer);
}

async function repeat([name, values]) {
  for (; !stopped; await sleep(PAUSE_MS)) {
    await call(name, values).then(
      () => summary.answered++,
      (error) => summary.failures.push(`${new Date().toISOString()} ${name}: ${error.message}`),
    );
  }
}

console.log('started');
await Promise.all(calls.map(repeat));
console.log(JSON.stringify(summary));
