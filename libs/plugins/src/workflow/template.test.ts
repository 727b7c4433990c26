import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fillTemplate, templateProblem } from './template.ts';

test('a shell reads any value back as one argument, unchanged', () => {
  const unit = fc.constantFrom(...`ab '"\\$\`;&|<>(){}[]*?!#=é\n`.split(''));
  const values = fc.sample(fc.string({ unit, minLength: 1 }), { seed: 1, numRuns: 300 });
  const script = values.map((value) => fillTemplate(String.raw`printf '%s\0' {value}`, { value }).command).join('\n');
  expect(execFileSync('sh', ['-c', script], { encoding: 'utf8' }).split('\0').slice(0, -1)).toEqual(values);
});

test('defaults and optional parts are not asked for, and other braces are no slots', () => {
  const template = 'x {a} [--b {b}] [--c {c}] {d=.} ${home} {{.name}} [1]';
  expect(fillTemplate(template, { c: '~/my files' })).toEqual({
    command: "x {a} --c ~/'my files' . ${home} {{.name}} [1]",
    missing: ['a'],
  });
});

test('a slot inside quotes is refused', () => {
  expect(templateProblem('echo "hello {name}"')).toContain('{name} must stand outside quotes');
  expect(templateProblem(`echo 'a' {name} "b"`)).toBeUndefined();
});
