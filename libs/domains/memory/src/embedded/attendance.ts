import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { RETIRE, type Greeting } from '../local/presence.ts';

/** Long enough for the next command of a script, or for an editor that restarts its server. */
const LINGER_MS = 5_000;

/** The gateways that are connected to the owner's presence socket. */
export class Attendance {
  private readonly gateways = new Set<Socket>();
  private readonly server = createServer((socket) => this.admit(socket));
  private idleTimer?: NodeJS.Timeout;
  private session?: { greeting: string; leave: () => void };

  /** Gateways that come before `open` wait for their greeting. */
  async listen(path: string): Promise<void> {
    await once(this.server.listen(path), 'listening');
  }

  /** Greets everyone. `leave` is called when the last gateway has been gone a while, or a newer one asks. */
  open(greeting: Greeting, leave: () => void): void {
    this.session = { greeting: `${JSON.stringify(greeting)}\n`, leave };
    for (const gateway of this.gateways) gateway.write(this.session.greeting);
    this.watchForIdleness();
  }

  /** Whoever comes now gets no greeting, and so waits for this process to end. */
  close(): void {
    this.session = undefined;
    clearTimeout(this.idleTimer);
  }

  private admit(gateway: Socket): void {
    this.gateways.add(gateway);
    clearTimeout(this.idleTimer);
    if (this.session) gateway.write(this.session.greeting);
    gateway.on('error', () => {});
    gateway.on('data', (message) => message.includes(RETIRE) && this.session?.leave());
    gateway.on('close', () => {
      this.gateways.delete(gateway);
      this.watchForIdleness();
    });
  }

  private watchForIdleness(): void {
    if (this.session && this.gateways.size === 0) this.idleTimer = setTimeout(this.session.leave, LINGER_MS);
  }
}
