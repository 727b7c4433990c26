import { setImmediate as nextTurn } from 'node:timers/promises';
import { LOCAL_CALLER } from '@devtools/platform/call';
import { INVALID_REQUEST } from '@modelcontextprotocol/server';
import type { INestApplicationContext } from '@nestjs/common';
import type { Peer } from '../catalog/index.ts';
import { Admission } from '../pipeline/index.ts';
import { errorReply, MAX_MESSAGE_BYTES, serveConnection, ServerFactory, TOO_LARGE } from '../protocol/index.ts';
import { frame, type Frame, FrameReader } from './frames.ts';
import type { claimStdout } from './stdout.ts';

const PEER: Peer = { caller: LOCAL_CALLER, transport: 'stdio' };

export interface StdioServer {
  /** Resolves when the client has closed its end. */
  ended: Promise<void>;
  /** Answers the calls in flight, and resolves when their answers are written. */
  drain(): Promise<void>;
}

export function serveOnStdio(app: INestApplicationContext, write: ReturnType<typeof claimStdout>): StdioServer {
  const factory = app.get(ServerFactory);
  const reader = new FrameReader(MAX_MESSAGE_BYTES);
  let withHeader = false;

  function send(text: string): void {
    write(frame(text, withHeader));
  }
  const connection = serveConnection({ send }, (era) => factory.forPeer(() => PEER, era));

  function receive(frames: Iterable<Frame>): void {
    for (const received of frames) {
      withHeader = received.withHeader;
      if (received.text === undefined) send(JSON.stringify(errorReply(null, INVALID_REQUEST, TOO_LARGE)));
      else connection.receive(received.text);
    }
  }

  process.stdin.on('data', (chunk: Buffer) => receive(reader.read(chunk)));
  return {
    ended: new Promise((resolve) => {
      process.stdout.on('error', () => resolve());
      process.stdin.on('end', () => {
        receive(reader.end());
        resolve();
      });
    }),
    async drain() {
      // One turn lets the last message reach the pipeline, and the other its answer leave the SDK.
      await nextTurn();
      await app.get(Admission).idle();
      await nextTurn();
      await connection.close();
      await new Promise<void>((resolve) => write('', resolve));
    },
  };
}
