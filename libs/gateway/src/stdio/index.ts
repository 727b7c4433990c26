export { serveOnStdio } from './serve-on-stdio.ts';
export { claimStdout } from './stdout.ts';
