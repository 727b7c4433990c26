import { z } from 'zod';
import { documentsSettings } from './documents.ts';
import { fetchSettings } from './fetch.ts';
import { gatewaySettings } from './gateway.ts';
import { memorySettings } from './memory.ts';
import { networkSettings } from './network.ts';
import { oauthSettings } from './oauth.ts';
import { platformSettings } from './platform.ts';
import { registrySettings } from './registry.ts';
import { searchSettings } from './search.ts';

/** Every setting, by the heading under which the reference lists it. */
export const SETTING_GROUPS = {
  Gateway: gatewaySettings,
  'Sign-in': oauthSettings,
  Platform: platformSettings,
  'Outbound requests': networkSettings,
  Registries: registrySettings,
  Search: searchSettings,
  Fetching: fetchSettings,
  Memory: memorySettings,
  Documents: documentsSettings,
};

type Intersection<Union> = (Union extends unknown ? (member: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;
type SettingFields = Intersection<(typeof SETTING_GROUPS)[keyof typeof SETTING_GROUPS]>;

export const SETTING_FIELDS: SettingFields = Object.assign({}, ...Object.values(SETTING_GROUPS));
export const variablesSchema = z.object(SETTING_FIELDS);
export type Variables = z.output<typeof variablesSchema>;
export type SettingName = keyof Variables;
