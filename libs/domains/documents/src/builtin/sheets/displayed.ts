import { type CellObject, SSF } from '@e965/xlsx';

/** Quoted, escaped and bracketed parts of a number format, which are not codes. */
const LITERALS = /"[^"]*"|\\.|\[[^\]]*\]/g;
/** Like the short date, the built-in date and time depends on the reader's country. */
const SHORT_DATE_AND_TIME = 'm/d/yy h:mm';

/** A cell as a spreadsheet shows it, with whatever only its colour or its column's width would tell. */
export function displayed(cell: CellObject, date1904: boolean): string {
  const { t: type, v: value, w: shown, z: format = 'General', f: formula } = cell;
  // A file written by a program has formulas that nothing has calculated yet.
  if (value === undefined || type === 'z') return formula ? `=${formula}` : '';
  if (typeof value !== 'number' || type !== 'n') return (shown ?? String(value)).trim();
  // Unformatted, Excel shows as many digits as the column has room for, so all of them are kept.
  if (format === 'General') return String(Number.isSafeInteger(value) ? value : Number(value.toPrecision(15)));

  const code = String(format);
  if ((shown === undefined || code === SHORT_DATE_AND_TIME) && SSF.is_date(code)) return dateOf(value, code, date1904);
  const text = (shown ?? String(value)).trim();
  const isNegativeByColour =
    value < 0 && /;\[(?:red|color)/i.test(code) && /^[^-−–(\p{L}▲△▼]*[1-9][^-−–(]*$/u.test(text);
  return isNegativeByColour ? `-${text}` : text;
}

/** The library takes the dots of `dd.mm.yyyy` for a decimal point, and lacks some calendars. */
function dateOf(serial: number, code: string, date1904: boolean): string {
  const iso = Number.isInteger(serial) ? 'yyyy-mm-dd' : 'yyyy-mm-dd hh:mm:ss';
  const dotted = code.replace(new RegExp(`${LITERALS.source}|\\.(?!0)`, 'g'), (part) => (part === '.' ? '\\.' : part));
  const wanted = code === SHORT_DATE_AND_TIME ? 'yyyy-mm-dd hh:mm' : dotted;
  const isOtherCalendar = /[gb]/i.test(code.replace(LITERALS, ''));
  try {
    return SSF.format(isOtherCalendar ? iso : wanted, serial, { date1904 }) || String(serial);
  } catch {
    return SSF.format(iso, serial, { date1904 }) || String(serial);
  }
}
