export { connectOverHttp, connectOverStdio, TestClient } from './clients.ts';
export { corpusPath } from './corpus.ts';
export { builtApp, type Env, freePort, isolatedEnv, ROOT, temporaryFolder } from './environment.ts';
export { Platform, type PlatformOptions, runCommand, type Shape, startPlatform } from './platform.ts';
export { startPostgres, type TestPostgres } from './postgres.ts';
export { RunningProcess, startProcess } from './processes.ts';
export { startRedis } from './redis.ts';
export { type RecordedRequest, type Reply, startUpstream, type Upstream } from './upstream.ts';
export { startVerdaccio, type Verdaccio } from './verdaccio.ts';
