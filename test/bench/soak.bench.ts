import { setTimeout as sleep } from 'node:timers/promises';
import { Soak } from '../support/whole/soak.ts';
import { printTable, printTarget, residentMb } from './measure.ts';

const DURATION_MS = 10 * 60_000;
const DISRUPTION_MS = 3000;
const CALM_MS = 1000;

/** The services are killed in the first round alone, so that the later ones show whether their memory grows. */
export async function run() {
  const soak = await Soak.start();
  const { gateway, services } = soak.platform;
  const memory = [];
  let slowestRecoveryMs = 0;
  let disruptions = soak.disruptions;
  const start = Date.now();
  while (Date.now() - start < DURATION_MS) {
    for (const disruption of disruptions) {
      slowestRecoveryMs = Math.max(slowestRecoveryMs, await soak.endure(disruption, DISRUPTION_MS));
      await sleep(CALM_MS);
    }
    disruptions = disruptions.filter(({ name }) => !services.has(name.replace(' killed', '')));
    const processes = [['gateway', gateway!] as const, ...services];
    memory.push({
      minute: (Date.now() - start) / 60_000,
      ...Object.fromEntries(processes.map(([name, { pid }]) => [name, residentMb(pid)])),
    });
  }
  const { acknowledged, lost } = await soak.finish();
  await soak.stop();

  printTable('Resident MB after each round of disruptions', memory);
  printTable('Mixed load on six processes', [{ ...soak.counts, slowestRecoveryMs }]);
  printTarget('no acknowledged write lost', `${lost.length} of ${acknowledged}`, lost.length === 0);
  printTarget(
    'no call hung, and no other tool harmed',
    soak.violations.join('\n') || 'none',
    soak.violations.length === 0,
  );
}
