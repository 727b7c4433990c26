import { readFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import type { Plugin } from 'rolldown';
import { isolatedDeclarationSync, ResolverFactory } from 'rolldown/experimental';

/** What the package exports to the authors of plugins. */
export const PLUGIN_ENTRIES: Record<string, string> = {
  'plugin/index': 'libs/plugin-sdk/src/index.ts',
  'plugin/testing': 'libs/gateway/src/plugin-authoring/harness.ts',
};

const DECLARATION = /\.d\.([cm]?)ts$/;
/** The specifier of an import or export, outside comments. */
const SPECIFIER = /(?<=(?:\bfrom |\bimport ?\(|^import )["'])(?<!^\s*(?:\*|\/[/*]).*)[^"']+(?=["'])/gm;

const resolver = new ResolverFactory({
  conditionNames: ['types', 'import', 'node'],
  mainFields: ['types'],
  extensions: ['.d.ts', '.ts'],
  extensionAlias: { '.js': ['.d.ts'], '.mjs': ['.d.mts'], '.cjs': ['.d.cts'] },
  builtinModules: true,
});

/** Ships the declarations that those entries reach, libraries' included, since the libraries are bundled and not installed. */
export function pluginTypes(): Plugin {
  return {
    name: 'plugin-types',
    generateBundle() {
      const targets = new Map(Object.entries(PLUGIN_ENTRIES).map(([name, path]) => [resolve(path), `${name}.d.ts`]));
      // The loop also visits the files that it adds.
      for (const [path, fileName] of targets) {
        const source = declarationsOf(path).replace(SPECIFIER, (specifier) => {
          const imported = resolver.sync(dirname(path), specifier);
          if (imported.builtin) return specifier;
          if (!imported.path) throw new Error(`${path}: no types were found for ${specifier}`);
          const target = targets.get(imported.path) ?? targetOf(imported.path);
          targets.set(imported.path, target);
          return `./${relative(dirname(fileName), target).replace(DECLARATION, '.$1js')}`;
        });
        const header = fileName.includes('/types/') ? '' : '/// <reference types="node" />\n';
        this.emitFile({ type: 'asset', fileName, source: header + source });
      }
    },
  };
}

function declarationsOf(path: string): string {
  const text = readFileSync(path, 'utf8');
  if (DECLARATION.test(path)) return text;
  const { code, errors } = isolatedDeclarationSync(path, text);
  if (errors[0]) throw new Error(`${path}: ${errors[0].message}`);
  return code;
}

/** npm packs no folder named node_modules. */
function targetOf(path: string): string {
  const name = relative('.', path).replaceAll('node_modules', 'vendor');
  return `plugin/types/${DECLARATION.test(name) ? name : name.replace(/\.ts$/, '.d.ts')}`;
}
