import type { MemoryService } from '@devtools/contracts/memory';
import type { Client } from '@devtools/platform/rpc';
import { DevtoolsError, type ToolContext, type ToolOutput } from '@devtools/plugin-sdk';
import type { Data, OPERATIONS } from './input.ts';
import { leftOut } from './left-out.ts';
import { renderAdditions, renderDeletions, renderHistory, renderPage, renderSearch } from './render.ts';

interface Call {
  operation: (typeof OPERATIONS)[number];
  namespace: string;
  data: Data;
  correctTypos: boolean;
}

export async function perform(
  memory: Client<typeof MemoryService>,
  call: Call,
  context: ToolContext,
): Promise<ToolOutput> {
  const { operation, namespace, data, correctTypos } = call;
  const { limit, cursor, namesOnly } = data;
  const paging = { limit, cursor };
  const unused = leftOut(operation, data);

  function needed<Field extends keyof Data>(field: Field, otherwise?: Data[Field]): NonNullable<Data[Field]> {
    const value = data[field] ?? otherwise;
    if (value === undefined || value === null)
      throw new DevtoolsError('invalid_argument', `${operation} needs data.${field}.`);
    return value;
  }

  switch (operation) {
    case 'create_entities':
      return renderAdditions(
        (await memory.createEntities({ namespace, entities: needed('entities') }, context)).added,
        unused,
      );
    case 'create_relations': {
      const { added } = await memory.createRelations({ namespace, relations: needed('relations') }, context);
      return renderAdditions(added, unused);
    }
    case 'add_observations': {
      const { added } = await memory.addObservations({ namespace, observations: needed('observations') }, context);
      return renderAdditions(added, unused);
    }
    case 'delete_entities': {
      const { deleted } = await memory.deleteEntities({ namespace, names: needed('entityNames', data.names) }, context);
      return renderDeletions(deleted, unused);
    }
    case 'delete_observations': {
      const observations = needed('deletions').map((item) => ({
        entityName: item.entityName,
        contents: item.observations,
      }));
      return renderDeletions((await memory.deleteObservations({ namespace, observations }, context)).deleted, unused);
    }
    case 'delete_relations': {
      const { deleted } = await memory.deleteRelations({ namespace, relations: needed('relations') }, context);
      return renderDeletions(deleted, unused);
    }
    case 'read_graph':
      return renderPage((await memory.readGraph({ namespace, paging, namesOnly }, context)).page);
    case 'search_nodes': {
      const query = needed('query');
      if (query.trim() === '') return perform(memory, { ...call, operation: 'read_graph' }, context);
      return renderSearch(await memory.searchNodes({ namespace, query, paging, correctTypos, namesOnly }, context));
    }
    case 'open_nodes': {
      const names = needed('names', data.entityNames);
      const { page, skipped } = await memory.openNodes(
        { namespace, names, depth: data.depth, paging, namesOnly },
        context,
      );
      return renderPage(page, skipped);
    }
    case 'list_namespaces': {
      const listing = await memory.listNamespaces({ paging }, context);
      return { ...listing, current: namespace };
    }
    case 'history':
      return renderHistory(await memory.history({ namespace, name: data.name, paging }, context));
    case 'restore':
      return renderAdditions((await memory.restore({ namespace, id: needed('id') }, context)).added);
  }
}
