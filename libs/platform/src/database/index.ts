export { migrate, type Migration, type Schema } from './migrate.ts';
export { databaseOutage, explainOutage } from './outage.ts';
export { Postgres } from './postgres.ts';
