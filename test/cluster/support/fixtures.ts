import { type RunningProcess, startProcess } from '@devtools/testing';
import type { Namespace } from './kube.ts';

interface Fixture {
  name: string;
  container: object;
  /** Mounted at /files. */
  files: Record<string, string>;
  /** Forwarded to this machine. Other pods reach port 8080, through a Service of the same name. */
  port: number;
  serviceAccountName?: string;
}

export interface RunningFixture {
  url: string;
  forwarder: RunningProcess;
}

/** Runs a pod that serves the tests, and reaches it in a way that works on any cluster. */
export async function startFixture(namespace: Namespace, fixture: Fixture): Promise<RunningFixture> {
  const { name, container, files, port, serviceAccountName } = fixture;
  const metadata = { name, labels: { fixture: name } };
  const spec = {
    serviceAccountName,
    terminationGracePeriodSeconds: 1,
    securityContext: { runAsNonRoot: true, runAsUser: 1000, seccompProfile: { type: 'RuntimeDefault' } },
    volumes: [
      { name: 'files', configMap: { name } },
      { name: 'tmp', emptyDir: {} },
    ],
    containers: [
      {
        name,
        securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } },
        volumeMounts: [
          { name: 'files', mountPath: '/files' },
          { name: 'tmp', mountPath: '/tmp' },
        ],
        readinessProbe: { tcpSocket: { port }, periodSeconds: 1, timeoutSeconds: 10 },
        ...container,
      },
    ],
  };
  await namespace.apply([
    { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: files },
    { apiVersion: 'v1', kind: 'Service', metadata, spec: { selector: metadata.labels, ports: [{ port: 8080 }] } },
    { apiVersion: 'v1', kind: 'Pod', metadata, spec },
  ]);
  await namespace.kubectl('wait', '--for=condition=Ready', `pod/${name}`, '--timeout=5m');

  const ready = /127\.0\.0\.1:(\d+)/;
  const args = ['--namespace', namespace.name, 'port-forward', '--address=127.0.0.1', `pod/${name}`, `:${port}`];
  const forwarder = await startProcess('kubectl', args, { ready });
  return { url: `http://${ready.exec(forwarder.stdout)![0]}`, forwarder };
}
