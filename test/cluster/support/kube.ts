import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { ROOT } from '@devtools/testing';
import { parseAllDocuments } from 'yaml';

/** A Kubernetes object. */
export type Manifest = ReturnType<typeof JSON.parse>;

export const CHART = join(ROOT, 'charts/mcp-devtools');
export const RELEASE = 'mcp-devtools';
export const COMPONENT = 'app.kubernetes.io/component';
/** Pods are scheduled but cannot run. */
export const CONTROL_PLANE_ONLY = process.env.CLUSTER_CONTROL_PLANE_ONLY === 'true';
/** For `expect.poll`: the cluster may share its cores with other work. */
export const PATIENTLY = { timeout: 180_000, interval: 1000 };

export function run(command: string, args: string[], input = '') {
  return new Promise<string>((resolve, reject) => {
    const child = execFile(command, args, { maxBuffer: 2 ** 26 }, (error, stdout) =>
      error ? reject(new Error(`${error.message}${stdout}`)) : resolve(stdout),
    );
    child.stdin!.on('error', () => {}).end(input);
  });
}

export function imageValues() {
  const [, repository, tag] = /^(.+):([^:/]+)$/.exec(process.env.CLUSTER_IMAGE ?? '') ?? [];
  if (!tag) throw new Error('Set CLUSTER_IMAGE to a NAME:TAG, built from deploy/Dockerfile, that the cluster can run.');
  return { image: { repository, tag } };
}

export function template(values: object = {}, ...flags: string[]) {
  return run('helm', ['template', RELEASE, CHART, ...flags, '--values', '-'], JSON.stringify(values));
}

export async function render(values: object = {}, ...flags: string[]): Promise<Manifest[]> {
  return parseAllDocuments(await template(values, ...flags)).flatMap((document) => document.toJS() ?? []);
}

export function example(name: string) {
  return `--values=${join(CHART, 'examples', name)}`;
}

export function find(manifests: Manifest[], kind: string, component: string): Manifest {
  return manifests.find((one) => one.kind === kind && one.metadata.labels[COMPONENT] === component);
}

export function envOf({ env = [] }: Manifest): Record<string, string> {
  return Object.fromEntries(env.map(({ name, value }: Manifest) => [name, value]));
}

export function appEnv(manifests: Manifest[], component: string) {
  return envOf(find(manifests, 'Deployment', component).spec.template.spec.containers[0]);
}

/** A new namespace that enforces Pod Security `restricted`, and warns of a workload that would break it. */
export class Namespace {
  readonly name = `devtools-test-${randomBytes(3).toString('hex')}`;

  async create() {
    const modes = ['enforce', 'warn'].map((mode) => [`pod-security.kubernetes.io/${mode}`, 'restricted']);
    await this.apply({
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: { name: this.name, labels: Object.fromEntries(modes) },
    });
    await this.kubectl('wait', '--for=create', 'serviceaccount/default', '--timeout=2m');
  }

  kubectl(...args: string[]) {
    return run('kubectl', ['--namespace', this.name, ...args]);
  }

  helm(args: string[], values?: object) {
    const given = values ? ['--values', '-'] : [];
    return run('helm', ['--namespace', this.name, ...args, ...given, '--timeout', '5m'], JSON.stringify(values));
  }

  apply(manifests: string | object, ...flags: string[]) {
    const input =
      typeof manifests === 'string'
        ? manifests
        : [manifests]
            .flat()
            .map((one) => JSON.stringify(one))
            .join('\n');
    return run('kubectl', ['--namespace', this.name, 'apply', '--filename', '-', ...flags], input);
  }

  async get(...what: string[]): Promise<Manifest> {
    return JSON.parse(await this.kubectl('get', ...what, '--output', 'json'));
  }

  /** The names of a component's pods, but for those that are stopping. */
  async pods(component: string): Promise<string[]> {
    const { items } = await this.get('pods', '--selector', `${COMPONENT}=${component}`);
    return items.flatMap(({ metadata }: Manifest) => (metadata.deletionTimestamp ? [] : metadata.name));
  }

  /** What is needed to understand a failure once the cluster has gone. */
  async report() {
    const logs = ['--selector', `app.kubernetes.io/instance=${RELEASE}`, '--prefix', '--tail=8', '--ignore-errors'];
    for (const args of [
      ['get', 'pods', '--output=wide'],
      ['events', '--types=Warning'],
      ['logs', ...logs],
    ]) {
      console.error(await this.kubectl(...args).catch(String));
    }
  }

  delete() {
    return this.kubectl('delete', 'namespace', this.name, '--wait=false', '--ignore-not-found');
  }
}
