const ENTITIES = {
  checkout: [
    'service',
    'Retries a failed charge 3 times, with backoff',
    'Written in TypeScript on Node 24',
    'Every charge carries an idempotency key',
  ],
  ledger: ['service', 'Double-entry; rows are never updated'],
  catalogue: ['service', 'Serves prices in minor units'],
  storefront: ['service', 'Rendered on the server'],
  notifications: ['service', 'Sends receipts by email'],
  'orders-db': ['database', 'PostgreSQL 17, with one read replica'],
  'ledger-db': ['database', 'Backed up every hour'],
  'price-cache': ['database', 'Redis; entries live for 5 minutes'],
  'event bus': ['database', 'Keeps events for 7 days'],
  payments: ['team', 'Reviews every schema change'],
  shop: ['team', 'Releases on weekdays only'],
  'Outbox pattern': ['decision', 'Events are written in the same transaction'],
  'Money as integers': ['decision', 'No floating point for amounts'],
};

const RELATIONS = [
  ['checkout', 'posts to', 'ledger'],
  ['checkout', 'writes', 'orders-db'],
  ['checkout', 'follows', 'Outbox pattern'],
  ['checkout', 'publishes to', 'event bus'],
  ['storefront', 'calls', 'checkout'],
  ['storefront', 'calls', 'catalogue'],
  ['payments', 'owns', 'checkout'],
  ['payments', 'owns', 'ledger'],
  ['shop', 'owns', 'storefront'],
  ['shop', 'owns', 'catalogue'],
  ['ledger', 'writes', 'ledger-db'],
  ['ledger', 'follows', 'Money as integers'],
  ['catalogue', 'reads', 'price-cache'],
  ['notifications', 'listens to', 'event bus'],
];

/** A made-up shop's architecture, as JSON Lines for `PUT /memory/NAMESPACE`. */
export const SAMPLE_GRAPH = [
  ...Object.entries(ENTITIES).map(([name, [entityType, ...observations]]) => ({
    type: 'entity',
    name,
    entityType,
    observations,
  })),
  ...RELATIONS.map(([from, relationType, to]) => ({ type: 'relation', from, relationType, to })),
]
  .map((line) => JSON.stringify(line))
  .join('\n');
