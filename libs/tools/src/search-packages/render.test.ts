import { create } from '@bufbuild/protobuf';
import { PackageReportSchema } from '@devtools/contracts/registry';
import { compactJson, MAX_RESULT_CHARACTERS } from '@devtools/plugin-sdk';
import { expect, it } from 'vitest';
import { renderReport } from './render.ts';

it('fits a package with hundreds of advisories in one result', () => {
  const advisory = {
    id: 'GHSA-aaaa-bbbb-cccc',
    cve: 'CVE-2026-12345',
    severity: 'moderate',
    summary: 'x'.repeat(140),
    version: '2.0.0',
    assumed: true,
    fixedIn: '2.11.1',
  };
  const report = create(PackageReportSchema, { name: 'a', advisories: Array.from({ length: 400 }, () => advisory) });
  const text = compactJson(renderReport(report, true));

  expect(text.length).toBeLessThan(MAX_RESULT_CHARACTERS);
  expect(text).toContain('300 more advisories');
});
