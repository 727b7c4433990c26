// Stands in for an npm registry, Brave Search and a web site.
import { createServer } from 'node:http';

const PAGE = '<title>Guide</title><main><h1>Guide</h1><p>Served from inside the cluster.</p></main>';
const RESULTS = {
  type: 'search',
  web: { results: [{ title: 'Found', url: 'https://found.test/', description: 'It.' }] },
};
const PACKAGE = { 'dist-tags': { latest: '4.5.6' }, versions: { '4.5.6': {} } };

function pdfOf(text) {
  const drawing = `BT /F1 14 Tf 72 720 Td (${text}) Tj ET`;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    '<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << /Font << /F1 5 0 R >> >> >>',
    `<< /Length ${drawing.length} >>\nstream\n${drawing}\nendstream`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
  ];
  let body = '%PDF-1.4\n';
  let offsets = '';
  for (const [index, object] of objects.entries()) {
    offsets += `${String(body.length).padStart(10, '0')} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size 6 /Root 1 0 R >>\nstartxref\n${body.length}\n%%EOF\n`;
  return `${body}xref\n0 6\n0000000000 65535 f \n${offsets}${trailer}`;
}

createServer({ keepAliveTimeout: 0 }, ({ url }, response) => {
  if (url.startsWith('/note.pdf')) return void response.end(pdfOf(`Printed on the cluster, at ${url}`));
  if (url.startsWith('/guide')) return void response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE);
  response.writeHead(200, { 'content-type': 'application/json', 'x-ratelimit-remaining': '1999' });
  response.end(JSON.stringify(url.includes('/web/search') ? RESULTS : PACKAGE));
}).listen(8080);
