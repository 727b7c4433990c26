export type { ApiKeyEntry, ConfigFile, PolicyRule } from './config-file.ts';
export { expandPath } from './expand-path.ts';
export { isLoopbackHost } from './is-loopback-host.ts';
export { describeIssue } from './issues.ts';
export { loadSettings, parseSettings, secretsOf, type SettingOverrides, type Settings } from './load.ts';
export { readConfigFile } from './read-config-file.ts';
export { SETTING_GROUPS, type SettingName } from './settings/index.ts';
