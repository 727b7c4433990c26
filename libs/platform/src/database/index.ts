export { migrate, type Migration, type Schema, type SqlTransaction } from './migrate.ts';
export { databaseOutage, explainOutage } from './outage.ts';
export { Postgres } from './postgres.ts';
