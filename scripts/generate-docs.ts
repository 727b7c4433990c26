import { writeFileSync } from 'node:fs';
import { envExample, settingsReference } from './docs/settings-reference.ts';
import { toolsReference } from './docs/tools-reference.ts';

writeFileSync('docs/settings.md', settingsReference());
writeFileSync('.env.example', envExample());
writeFileSync('docs/tools.md', await toolsReference());
