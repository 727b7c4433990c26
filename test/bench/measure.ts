import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

export async function timeMs(work: () => unknown) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function median(values: number[]) {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

export async function medianMs(runs: number, work: (run: number) => unknown) {
  const times = [];
  for (let run = 0; run < runs; run++) times.push(await timeMs(() => work(run)));
  return median(times);
}

export function residentMb(pid: number) {
  return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' })) / 1024;
}

/** Linux's `ps` counts whole seconds, so there the kernel's own ticks are read. */
export function cpuSeconds(pid: number) {
  if (existsSync(`/proc/${pid}/stat`)) {
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]!.split(' ');
    return (Number(fields[11]) + Number(fields[12])) / 100;
  }
  const time = execFileSync('ps', ['-o', 'time=', '-p', String(pid)], { encoding: 'utf8' });
  return time.split(':').reduce((total, part) => total * 60 + Number(part), 0);
}

/** Prints rows as a Markdown table, with numbers to three figures. */
export function printTable(title: string, rows: Record<string, string | number>[]) {
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const lines = [columns, columns.map(() => '---'), ...rows.map((row) => columns.map((column) => format(row[column])))];
  console.log(`\n${title}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`);
}

export function printTarget(target: string, measured: string, met: boolean) {
  console.log(`${met ? 'met' : 'MISSED'}: ${target}; measured ${measured}`);
}

function format(value: string | number = '') {
  return typeof value === 'number' ? Number(value.toPrecision(3)).toLocaleString('en') : value;
}
