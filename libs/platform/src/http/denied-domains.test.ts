import { expect, test } from 'vitest';
import { refuseDeniedDomain } from './denied-domains.ts';

function check(host: string) {
  return () => refuseDeniedDomain(new URL(`https://${host}/`), ['site.test']);
}

test.each(['site.test', 'a.b.site.test', 'SITE.test.', 'site.test:8443'])('refuses %s', (host) => {
  expect(check(host)).toThrow('denies site.test');
});

test.each(['offsite.test', 'site.test.example'])('allows %s', (host) => {
  expect(check(host)).not.toThrow();
});
