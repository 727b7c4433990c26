// Gives the Secret NAME a random value for each KEY that it lacks, and changes none that it has.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:https';
import { json } from 'node:stream/consumers';

const [name, ...keys] = process.argv.slice(1);

function account(file) {
  return readFileSync(`/var/run/secrets/kubernetes.io/serviceaccount/${file}`, 'utf8');
}

async function send(method, query = '', body) {
  const outgoing = request({
    host: process.env.KUBERNETES_SERVICE_HOST,
    port: process.env.KUBERNETES_SERVICE_PORT,
    path: `/api/v1/namespaces/${account('namespace')}/secrets/${name}${query}`,
    method,
    ca: account('ca.crt'),
    headers: { authorization: `Bearer ${account('token')}`, 'content-type': 'application/apply-patch+yaml' },
    signal: AbortSignal.timeout(30_000),
  });
  const [response] = await once(outgoing.end(JSON.stringify(body)), 'response');
  const answer = await json(response);
  if (response.statusCode < 300) return answer;
  if (method === 'GET' && response.statusCode === 404) return {};
  throw new Error(answer.message);
}

const { data = {}, metadata: { resourceVersion } = {} } = await send('GET');
const missing = keys.filter((key) => !data[key]);
// Hex, because the passwords become part of URLs.
for (const key of missing) data[key] = btoa(randomBytes(32).toString('hex'));
if (missing.length > 0) {
  // Unlike a POST, an apply can be allowed for this one name alone.
  const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name, resourceVersion }, data };
  await send('PATCH', '?fieldManager=mcp-devtools&force=true', secret);
}
console.log(`${name}: created ${missing.join(', ') || 'nothing'}`);
