import { basicAuthorization } from '@devtools/platform/http/basic-authorization';
import type { Source } from '../ecosystems/ecosystem.ts';
import { isBeneath } from './urls.ts';

const GITHUB = 'https://github.com/';

export const github: Pick<Source, 'publicUrls' | 'configuredUrls' | 'authorization'> = {
  publicUrls: [GITHUB],
  configuredUrls: (_name, { settings }) => [settings.GITHUB_SERVER_URL],
  authorization(url, { settings: { GITHUB_SERVER_URL = GITHUB, GITHUB_TOKEN } }) {
    return GITHUB_TOKEN && isBeneath(url, GITHUB_SERVER_URL)
      ? basicAuthorization('x-access-token', GITHUB_TOKEN)
      : undefined;
  },
};
