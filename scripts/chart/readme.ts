import { code, GENERATED, table } from '../docs/markdown.ts';
import type { Value } from './values.ts';

export function chartReadme(values: Value[]): string {
  return `# The mcp-devtools chart

${GENERATED}

[Kubernetes](../../docs/kubernetes.md) is the guide, and [examples/](examples) has values for common set-ups.
An unknown key is refused. Every \`image\` also takes \`digest\` and \`pullPolicy\`.

${table(['Value', 'Default', 'Meaning'], values.flatMap(rowsOf))}
`;
}

function rowsOf({ path, initial, description = '', children }: Value): string[][] {
  if (!children) return [[code(path), code(initial), description]];
  const heading = description ? [[`**${code(path)}**`, '', description]] : [];
  return [...heading, ...children.flatMap(rowsOf)];
}
