import { startPlatform, startUpstream } from '@devtools/testing';
import { expect, onTestFinished, test } from 'vitest';

function onePagePdf(text: string) {
  const stream = `BT /F1 12 Tf 72 720 Td (${text}) Tj ET`;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    '<< /Type /Pages /Kids [3 0 R] /Count 1 >>',
    '<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << /Font << /F1 5 0 R >> >> >>',
    `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
  ];
  let pdf = '%PDF-1.4\n';
  let table = 'xref\n0 6\n0000000000 65535 f \n';
  for (const [index, object] of objects.entries()) {
    table += `${String(pdf.length).padStart(10, '0')} 00000 n \n`;
    pdf += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${pdf}${table}trailer\n<< /Size 6 /Root 1 0 R >>\nstartxref\n${pdf.length}\n%%EOF`;
}

test('a PDF is converted by the documents service, whatever its URL and type say', async () => {
  const sentence = 'The quarterly report shows steady growth in every region of the business.';
  const site = await startUpstream(() => ({ headers: { 'content-type': 'text/html' }, body: onePagePdf(sentence) }));
  const platform = await startPlatform({ shape: 'stdio', env: { EGRESS_ALLOW_PRIVATE: '127.0.0.1' } });
  onTestFinished(async () => {
    await Promise.all([platform.stop(), site.stop()]);
  });
  const url = `${site.url}/report.html`;

  const { text, texts } = await (await platform.connect()).call('fetch_url', { url });
  expect(text).toContain(sentence);
  expect(JSON.parse(texts[1]!)).toMatchObject({ url, metadata: { format: 'pdf' } });
});
