export { type ApiKeyEntry, type ConfigFile, type PolicyRule, readConfigFile } from './config-file.ts';
export { expandPath, isLoopbackHost } from './fields.ts';
export { describeIssue } from './issues.ts';
export { loadSettings, parseSettings, secretsOf, type SettingOverrides, type Settings } from './load.ts';
export { SETTING_GROUPS, type SettingName } from './settings/index.ts';
