import type { PackageReport } from '@devtools/contracts/registry';
import { compactJson, fitRecords, MAX_RESULT_CHARACTERS, type ToolOutput } from '@devtools/plugin-sdk';
import { renderReport } from '../search-packages/render.ts';

const ROOM_FOR_NOTICE = 200;

/** A manifest cannot be asked about in parts, so a result that is too long says where the next one starts. */
export function renderPage(reports: PackageReport[], offset: number): ToolOutput {
  const records = reports
    .slice(offset)
    .map((report) => ({ ecosystem: report.ecosystem, ...renderReport(report), registry: undefined }));
  const kept = fitRecords(records, (leading) => leading, MAX_RESULT_CHARACTERS - ROOM_FOR_NOTICE);
  if (kept.length === records.length) return records;

  const next = offset + Math.max(kept.length, 1);
  const notice = `${reports.length - next} less urgent packages were left out. Call again with offset: ${next}.`;
  return [compactJson(kept), notice].map((text) => ({ type: 'text', text }));
}
