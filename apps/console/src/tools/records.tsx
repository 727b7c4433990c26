import { Fragment, type ReactNode } from 'react';
import { OutsideLink } from './outside-link.tsx';

/** Any JSON: a list of records as a table, and a record as its fields. */
export function Records({ value }: { value: unknown }): ReactNode {
  if (typeof value === 'string') return <OutsideLink href={value}>{value}</OutsideLink>;
  if (Array.isArray(value)) return <List items={value} />;
  if (!isRecord(value)) return JSON.stringify(value);
  return (
    <dl className="record">
      {Object.entries(value).map(([name, field]) => (
        <Fragment key={name}>
          <dt>{name}</dt>
          <dd>
            <Records value={field} />
          </dd>
        </Fragment>
      ))}
    </dl>
  );
}

function List({ items }: { items: unknown[] }): ReactNode {
  if (items.length === 0) return <p className="muted">Nothing was found.</p>;
  if (!items.every(isRecord)) {
    return (
      <ul className="values">
        {items.map((item, index) => (
          <li key={index}>
            <Records value={item} />
          </li>
        ))}
      </ul>
    );
  }
  const columns = [...new Set(items.flatMap(Object.keys))];
  return (
    <div className="scroll" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.map((item, index) => (
            <tr key={index}>
              {columns.map((column) => (
                <td key={column}>
                  <Records value={item[column]} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
