export { Catalog, type CatalogEntry, CONTRIBUTIONS, type Contributions } from './catalog.ts';
export { listedSchema } from './input-schema.ts';
export { Permissions } from './permissions.ts';
export { ToolLister } from './tool-lister.ts';
export type { Peer } from './peer.ts';
