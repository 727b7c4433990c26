import { writeFileSync } from 'node:fs';
import { chartReadme } from './chart/readme.ts';
import { valuesSchema } from './chart/schema.ts';
import { CHART, readValues } from './chart/values.ts';
import { overview } from './dashboards/overview.ts';
import { services } from './dashboards/services.ts';

function writeJson(path: string, content: object): void {
  writeFileSync(`${CHART}/${path}`, `${JSON.stringify(content, undefined, 2)}\n`);
}

const values = readValues();
writeFileSync(`${CHART}/README.md`, chartReadme(values));
writeJson('values.schema.json', valuesSchema(values));
writeJson('dashboards/overview.json', overview());
writeJson('dashboards/services.json', services());
