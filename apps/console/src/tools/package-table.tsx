import type { ReactNode } from 'react';
import { counted } from '../ui/format.ts';

interface Package {
  ecosystem: string;
  name: string;
  currentVersion?: string;
  latestVersion: string;
  latestInRange?: string;
  updateType?: string;
  deprecated?: string;
  advisories?: { id: string; cve?: string; severity?: string; summary?: string; fixedIn?: string }[];
  advisoriesNotChecked?: string;
  skipReason?: string;
  note?: string;
}

export function isPackageList(tool: string, records: object): records is Package[] {
  return tool === 'check_dependencies' && Array.isArray(records);
}

/** In the tool's order, which puts what needs attention first. */
export function PackageTable({ packages }: { packages: Package[] }): ReactNode {
  if (packages.length === 0) return <p className="muted">This manifest has no dependencies.</p>;
  const fields = {
    vulnerable: 'advisories',
    deprecated: 'deprecated',
    behind: 'updateType',
    'not checked': 'skipReason',
  } as const;
  const counts = Object.entries(fields).flatMap(([state, field]) => {
    const { length } = packages.filter((item) => item[field]);
    return length > 0 ? `${length} ${state}` : [];
  });
  return (
    <>
      <p>{[counted(packages.length, 'dependency', 'dependencies'), ...counts].join(' · ')}</p>
      <div className="scroll" tabIndex={0}>
        <table className="packages">
          <thead>
            <tr>
              {['Package', 'Yours', 'Latest', 'State', 'Details'].map((column) => (
                <th key={column}>{column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {packages.map((item, index) => (
              <PackageRow key={index} {...item} />
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

function PackageRow(item: Package): ReactNode {
  const { advisories, deprecated, updateType, skipReason, latestInRange, advisoriesNotChecked } = item;
  const remarks = [
    deprecated,
    skipReason,
    latestInRange && `Your range allows ${latestInRange}.`,
    advisoriesNotChecked && `Advisories were not checked: ${advisoriesNotChecked}`,
    item.note,
  ];
  return (
    <tr>
      <td>
        <strong>{item.name}</strong> <span className="muted">{item.ecosystem}</span>
      </td>
      <td className="mono">{item.currentVersion}</td>
      <td className="mono">{item.latestVersion}</td>
      <td>
        <div className="row">
          {advisories && <span className="badge bad">Vulnerable</span>}
          {deprecated && <span className="badge warning">Deprecated</span>}
          {updateType && <span className="badge warning">Behind: {updateType}</span>}
          {skipReason && <span className="badge">Not checked</span>}
          {!advisories && !deprecated && !updateType && !skipReason && <span className="badge good">No update</span>}
        </div>
      </td>
      <td>
        {advisories?.map(({ id, cve, severity, summary, fixedIn }) => (
          <p key={id}>
            <strong>{cve ?? id}</strong> {severity && `(${severity.toLowerCase()})`} {summary}
            {fixedIn && ` · fixed in ${fixedIn}`}
          </p>
        ))}
        {remarks.filter(Boolean).map((remark) => (
          <p key={remark} className="muted">
            {remark}
          </p>
        ))}
      </td>
    </tr>
  );
}
