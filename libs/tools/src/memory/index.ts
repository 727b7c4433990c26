import { MemoryService } from '@devtools/contracts/memory';
import { defineTool, DevtoolsError } from '@devtools/plugin-sdk';
import type { BuiltinTool } from '../builtin-tool.ts';
import { DATA_FIELDS, input } from './input.ts';
import { perform } from './operations.ts';

export const memory: BuiltinTool = {
  toolset: 'core',
  needs: MemoryService,
  useWhen: 'to recall earlier decisions and preferences before a task, and to keep lasting facts after it',
  create({ services, settings }) {
    const client = services.client(MemoryService);
    return defineTool({
      name: 'memory',
      title: 'Memory',
      description:
        'Lasting knowledge graph: entities, their observations (one fact each) and relations. ' +
        'Search before writing. history shows who wrote what; restore undoes a delete for 30 days.',
      input,
      unlisted: DATA_FIELDS,
      actionArgument: 'operation',
      annotations: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false },
      run({ operation, namespace, data, ...loose }, context) {
        const call = {
          operation,
          namespace: namedNamespace(namespace, data?.namespace) || (context.namespace ?? settings.MEMORY_NAMESPACE),
          data: { ...loose, ...data },
          correctTypos: settings.MEMORY_ENABLE_FUZZY_SEARCH,
        };
        return perform(client, call, context);
      },
    });
  },
};

/** Models also put it in `data`. Overlooked there, a write or a delete would land in the default namespace. */
function namedNamespace(argument = '', inData: unknown): string {
  const [outer, inner] = [argument.trim(), typeof inData === 'string' ? inData.trim() : ''];
  if (!outer || !inner || outer === inner) return outer || inner;
  throw new DevtoolsError('invalid_argument', `namespace is "${outer}" but data.namespace is "${inner}". Give one.`);
}
