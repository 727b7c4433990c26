import { writeFileSync } from 'node:fs';
import { clientsGuide } from './docs/clients-guide.ts';
import { envExample, settingsReference } from './docs/settings-reference.ts';
import { toolsReference } from './docs/tools-reference.ts';

writeFileSync('docs/settings.md', settingsReference());
writeFileSync('.env.example', envExample());
writeFileSync('docs/clients.md', clientsGuide());
writeFileSync('docs/tools.md', await toolsReference());
