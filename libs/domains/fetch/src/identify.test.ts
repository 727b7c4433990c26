import { expect, test } from 'vitest';
import { identify } from './identify.ts';

const NOISE = '\0\x01\x02\x03'.repeat(20);

test.each([
  ['%PDF-1.7', 'text/html', '/page.html', 'document'],
  ['%PDF-1.7', undefined, '/', 'document'],
  ['PK\x03\x04 [Content_Types].xml', 'application/octet-stream', '/', 'document'],
  [`PK\x03\x04${NOISE}`, 'application/vnd.openxmlformats-officedocument.wordprocessingml.document', '/', 'document'],
  ['\xd0\xcf\x11\xe0', 'text/plain', '/', 'document'],
  [`PK\x03\x04${NOISE}`, 'application/zip', '/report.docx', 'binary'],
  [NOISE, 'text/plain', '/notes.txt', 'binary'],
  ['GIF89a', 'image/gif', '/', 'binary'],
  ['<!DOCTYPE html><p>Sign in', 'application/pdf', '/report.pdf', 'html'],
  ['<p>A PDF starts with %PDF-1.7 \x08', 'TEXT/HTML; charset=utf-8', '/', 'html'],
  ['<!doctype html>', 'text/plain', '/index.html', 'text'],
  ['a,b\n1,2', 'application/vnd.ms-excel', '/', 'text'],
  ['<svg/>', 'image/svg+xml', '/', 'text'],
  ['# Title', 'text/plain', '/README.md', 'markdown'],
  ['', undefined, '/', 'text'],
])('%j sent as %s from %s is %s', (start, type, path, kind) => {
  expect(identify(Buffer.from(start, 'latin1'), type, path).kind).toBe(kind);
});
