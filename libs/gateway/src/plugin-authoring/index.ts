export { runPluginTests } from './run-tests.ts';
export { scaffoldPlugin } from './scaffold.ts';
