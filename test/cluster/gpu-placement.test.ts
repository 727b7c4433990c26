import { afterAll, beforeAll, expect, test } from 'vitest';
import { COMPONENT, type Manifest, Namespace, PATIENTLY, template } from './support/kube.ts';

const namespace = new Namespace();
const NODE = `${namespace.name}-gpu`;
const taints = [{ key: 'nvidia.com/gpu', value: 'present', effect: 'NoSchedule' }];

// A node with no kubelet: the scheduler binds pods to it, and they never start. Being the emptiest, it would be every pod's first choice.
beforeAll(async () => {
  const room = { cpu: '64', memory: '512Gi', pods: '110', 'nvidia.com/gpu': '1' };
  await namespace.create();
  await namespace.apply({
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name: NODE, labels: { 'kubernetes.io/hostname': NODE, 'kubernetes.io/os': 'linux', pool: 'gpu' } },
    spec: { taints },
    status: { capacity: room, allocatable: room, conditions: [{ type: 'Ready', status: 'True' }] },
  });
  // Most clusters taint a new node as not ready.
  await namespace.kubectl('patch', `node/${NODE}`, '--patch', JSON.stringify({ spec: { taints } }));
});

afterAll(async () => {
  await namespace.kubectl('delete', `node/${NODE}`);
  await namespace.delete();
});

test('the scheduler puts a Docling worker on the tainted GPU node, and nothing else', async () => {
  // With no Secret and no image to pull, no container starts anywhere.
  const absent = { image: { pullPolicy: 'Never' } };
  const values = {
    ...absent,
    postgresql: { existingSecret: 'none' },
    redis: absent,
    searxng: { enabled: true, ...absent },
    docling: { enabled: true, ...absent, worker: { replicas: 2 }, gpu: { nodeSelector: { pool: 'gpu' } } },
  };
  await namespace.apply(await template(values, '--namespace', namespace.name, '--no-hooks'));
  const { items: deployments } = await namespace.get('deployments');
  const wanted = deployments.reduce((sum: number, { spec }: Manifest) => sum + spec.replicas, 0);

  let pods: Manifest[] = [];
  async function judged() {
    ({ items: pods } = await namespace.get('pods'));
    return pods.filter(({ status }) => status.conditions?.some(({ type }: Manifest) => type === 'PodScheduled')).length;
  }
  await expect.poll(judged, PATIENTLY).toBe(wanted);

  const onGpuNode = pods.filter(({ spec }) => spec.nodeName === NODE);
  expect(onGpuNode.map(({ metadata }) => metadata.labels[COMPONENT])).toEqual(['docling-worker']);
  const secondWorker = pods.find(
    ({ metadata, spec }) => metadata.labels[COMPONENT] === 'docling-worker' && !spec.nodeName,
  );
  expect(secondWorker.status.conditions[0].message).toContain('Insufficient nvidia.com/gpu');
});
