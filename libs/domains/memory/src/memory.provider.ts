import type * as api from '@devtools/contracts/memory';
import type { CallContext } from '@devtools/platform/call';
import type { Implementation } from '@devtools/platform/rpc';
import { Injectable } from '@nestjs/common';
import { addEntities, addObservations, addRelations } from './graph/add.ts';
import { addressFor, ownersFor, transferAddressFor } from './graph/address.ts';
import { openNodes, readGraph } from './graph/browse.ts';
import { deleteEntities, deleteObservations, deleteRelations } from './graph/delete.ts';
import type { Edit } from './graph/edit.ts';
import { purge } from './graph/erase.ts';
import { assertBatchSize, toNewEntity, type Skip } from './graph/facts.ts';
import { Graphs, summarize } from './graph/graphs.ts';
import { history } from './graph/history.ts';
import { pageRequest } from './graph/paging.ts';
import { restore } from './graph/restore.ts';
import { column } from './graph/rows.ts';
import type { Scope } from './graph/scope.ts';
import { searchNodes } from './search/search-nodes.ts';
import { exportLines } from './transfer/export.ts';
import { checkImportedFiles, importRequests } from './transfer/import-requests.ts';
import { Upkeep } from './upkeep.ts';

type Rpcs = Implementation<typeof api.MemoryService>;
type Reply<Name extends keyof Rpcs> = ReturnType<Rpcs[Name]>;

const SEARCH_LIMIT = 10;
const LIST_LIMIT = 100;

/** Every RPC finds its namespace through `addressFor` or `transferAddressFor`, which enforce who may use it. */
@Injectable()
export class MemoryProvider implements Rpcs {
  constructor(
    private readonly graphs: Graphs,
    private readonly upkeep: Upkeep,
  ) {}

  async createEntities(request: api.CreateEntitiesRequest, context: CallContext): Reply<'createEntities'> {
    assertBatchSize(request.entities, column(request.entities, 'observations').flat());
    return {
      added: await this.write(request, context, (edit) => addEntities(edit, request.entities.map(toNewEntity))),
    };
  }

  async createRelations(request: api.CreateRelationsRequest, context: CallContext): Reply<'createRelations'> {
    assertBatchSize(request.relations);
    return { added: await this.write(request, context, (edit) => addRelations(edit, request.relations)) };
  }

  async addObservations(request: api.AddObservationsRequest, context: CallContext): Reply<'addObservations'> {
    assertBatchSize(request.observations, column(request.observations, 'contents').flat());
    const additions = request.observations.map(({ entityName, contents }) =>
      toNewEntity({ name: entityName, entityType: '', observations: contents }),
    );
    return { added: await this.write(request, context, (edit) => addObservations(edit, additions)) };
  }

  async deleteEntities(request: api.DeleteEntitiesRequest, context: CallContext): Reply<'deleteEntities'> {
    assertBatchSize(request.names);
    return { deleted: await this.write(request, context, (edit) => deleteEntities(edit, request.names)) };
  }

  async deleteObservations(request: api.DeleteObservationsRequest, context: CallContext): Reply<'deleteObservations'> {
    assertBatchSize(request.observations, column(request.observations, 'contents').flat());
    return { deleted: await this.write(request, context, (edit) => deleteObservations(edit, request.observations)) };
  }

  async deleteRelations(request: api.DeleteRelationsRequest, context: CallContext): Reply<'deleteRelations'> {
    assertBatchSize(request.relations);
    return { deleted: await this.write(request, context, (edit) => deleteRelations(edit, request.relations)) };
  }

  async restore(request: api.RestoreRequest, context: CallContext): Reply<'restore'> {
    return { added: await this.write(request, context, (edit) => restore(edit, request.id)) };
  }

  async readGraph(request: api.ReadGraphRequest, context: CallContext): Reply<'readGraph'> {
    const page = pageRequest(request.paging, LIST_LIMIT);
    return { page: await this.read(request, context, (scope) => readGraph(scope, page, request.namesOnly)) };
  }

  async searchNodes(request: api.SearchNodesRequest, context: CallContext): Reply<'searchNodes'> {
    const page = pageRequest(request.paging, SEARCH_LIMIT);
    return this.read(request, context, (scope) => searchNodes(scope, { ...request, ...page }));
  }

  async openNodes(request: api.OpenNodesRequest, context: CallContext): Reply<'openNodes'> {
    const page = pageRequest(request.paging, LIST_LIMIT);
    return this.read(request, context, (scope) => openNodes(scope, request, page));
  }

  async history(request: api.HistoryRequest, context: CallContext): Reply<'history'> {
    const page = pageRequest(request.paging, LIST_LIMIT);
    return this.read(request, context, (scope) => history(scope, request.name, page));
  }

  async listNamespaces(request: api.ListNamespacesRequest, { caller }: CallContext): Reply<'listNamespaces'> {
    return this.graphs.list(ownersFor(caller, request.owner), pageRequest(request.paging, LIST_LIMIT));
  }

  import(requests: AsyncIterable<api.ImportRequest>, context: CallContext): Reply<'import'> {
    return importRequests(this.graphs, requests, context);
  }

  async *export({ namespace, owner, authors }: api.ExportRequest, { caller }: CallContext): Reply<'export'> {
    const address = transferAddressFor(caller, namespace, owner);
    for await (const chunk of exportLines(this.graphs, address, authors)) yield { chunk };
  }

  async purge({ namespace, owner }: api.PurgeRequest, { caller }: CallContext): Reply<'purge'> {
    const address = transferAddressFor(caller, namespace, owner);
    const purged = await this.graphs.store.write((db) => purge(db, address));
    if (!purged) return {};
    this.upkeep.reclaimSoon();
    return { purged: summarize(purged) };
  }

  async diagnose(_request: api.DiagnoseRequest, { caller }: CallContext): Reply<'diagnose'> {
    return { checks: [{ name: 'database', ok: true }, ...(await checkImportedFiles(this.graphs, caller.id))] };
  }

  private read<Result>(
    request: { namespace: string },
    { caller }: CallContext,
    work: (scope: Scope) => Promise<Result>,
  ): Promise<Result> {
    return this.graphs.read(addressFor(caller, request.namespace), work);
  }

  private write<Result>(
    request: { namespace: string },
    context: CallContext,
    work: (edit: Edit) => Promise<Result>,
  ): Promise<Result & { skipped: Skip[] }> {
    return this.graphs.write(addressFor(context.caller, request.namespace), context, work);
  }
}
