import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

/** The tags of the projects that a project of each tag may import. Domains never import each other. */
const MAY_IMPORT: Record<string, string[]> = {
  contracts: [],
  platform: ['contracts'],
  text: ['contracts', 'platform'],
  sdk: ['platform'],
  plugins: ['sdk'],
  tools: ['contracts', 'platform', 'sdk'],
  gateway: ['contracts', 'platform', 'sdk'],
  domain: ['contracts', 'platform', 'text'],
  app: ['contracts', 'platform', 'sdk', 'plugins', 'tools', 'gateway', 'domain'],
  console: [],
  testing: [],
};

interface Project {
  folder: string;
  name: string;
  dependencies?: Record<string, string>;
  nx: { tags: [string] };
}

const files = execFileSync('git', ['ls-files', '--cached', '--others', '--exclude-standard', 'apps', 'libs'], {
  encoding: 'utf8',
})
  .split('\n')
  .filter((file) => existsSync(file));

const projects = files
  .filter((file) => /^(apps|libs|libs\/domains)\/[^/]+\/package\.json$/.test(file))
  .map((file): Project => ({ ...JSON.parse(readFileSync(file, 'utf8')), folder: `${dirname(file)}/` }));

function projectAt(path: string): Project | undefined {
  return projects.find(({ folder }) => path.startsWith(folder));
}

function problemWith(file: string, specifier: string): string | undefined {
  const importer = projectAt(file);
  if (specifier.startsWith('.')) {
    const owner = projectAt(relative('.', join(dirname(file), specifier)));
    return owner && owner !== importer ? `reaches into ${owner.name} by path` : undefined;
  }
  const target = projects.find(({ name }) => `${specifier}/`.startsWith(`${name}/`));
  if (!importer || !target || target === importer) return undefined;
  if (!MAY_IMPORT[importer.nx.tags[0]]?.includes(target.nx.tags[0])) return `may not import ${target.name}`;
  return importer.dependencies?.[target.name] ? undefined : `needs ${target.name} in its package.json`;
}

const problems = files
  .filter((file) => /(?<!\.test)\.tsx?$/.test(file))
  .flatMap((file) =>
    [...readFileSync(file, 'utf8').matchAll(/\b(?:from|import)\s*\(?'([^']+)'/g)].flatMap(([, specifier = '']) => {
      const problem = problemWith(file, specifier);
      return problem ? `${file}: ${problem}` : [];
    }),
  );

console.log(problems.join('\n') || `The imports of ${projects.length} projects follow the rules.`);
process.exitCode = problems.length > 0 ? 1 : 0;
