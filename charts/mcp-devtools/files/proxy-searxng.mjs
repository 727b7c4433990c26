// Copies SearXNG's settings from SOURCE to TARGET, and adds the proxy, which SearXNG does not take from the environment.
// It is done in the pod because the proxy's address can hold a password.
import { readFileSync, writeFileSync } from 'node:fs';

const [source, target] = process.argv.slice(1);
const settings = JSON.parse(readFileSync(source, 'utf8'));
settings.outgoing = { proxies: { 'all://': [process.env.HTTPS_PROXY.trim()] }, ...settings.outgoing };
writeFileSync(target, JSON.stringify(settings));
