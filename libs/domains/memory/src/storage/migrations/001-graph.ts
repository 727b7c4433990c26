import type { Migration } from '@devtools/platform/database';

/**
 * There are no foreign keys: each writer holds its namespace's lock, and checking them row by row would slow imports.
 * The planner gets no statistics on namespaces: it would take a new one for empty, and pick any index for it.
 */
export const graph: Migration = {
  name: 'graph',
  sql: `
    CREATE EXTENSION IF NOT EXISTS pg_trgm;
    CREATE EXTENSION IF NOT EXISTS btree_gin;

    CREATE TABLE memory_namespaces (
      id serial PRIMARY KEY,
      owner text COLLATE "C" NOT NULL,
      name text COLLATE "C" NOT NULL,
      clock integer NOT NULL DEFAULT 0,
      last_entity_id integer NOT NULL DEFAULT 0,
      entities integer NOT NULL DEFAULT 0,
      observations integer NOT NULL DEFAULT 0,
      relations integer NOT NULL DEFAULT 0,
      updated_at timestamptz NOT NULL DEFAULT now(),
      UNIQUE (owner, name)
    );

    CREATE TABLE memory_entities (
      namespace_id integer NOT NULL,
      id integer NOT NULL,
      name text COLLATE "C" NOT NULL,
      type text NOT NULL,
      seq integer NOT NULL,
      written_at timestamptz NOT NULL,
      author_id text NOT NULL,
      author_name text NOT NULL,
      deleted_seq integer NOT NULL DEFAULT 0,
      restored boolean NOT NULL DEFAULT false,
      PRIMARY KEY (namespace_id, id),
      UNIQUE (namespace_id, name, deleted_seq)
    );
    CREATE INDEX ON memory_entities (namespace_id, seq);
    CREATE INDEX ON memory_entities (namespace_id, deleted_seq) WHERE deleted_seq > 0;

    CREATE TABLE memory_observations (
      namespace_id integer NOT NULL,
      entity_id integer NOT NULL,
      text text NOT NULL,
      seq integer NOT NULL,
      written_at timestamptz NOT NULL,
      author_id text NOT NULL,
      author_name text NOT NULL,
      deleted_seq integer NOT NULL DEFAULT 0,
      restored boolean NOT NULL DEFAULT false,
      PRIMARY KEY (namespace_id, seq)
    );
    CREATE INDEX ON memory_observations (namespace_id, entity_id, seq);
    CREATE INDEX ON memory_observations (namespace_id, deleted_seq) WHERE deleted_seq > 0;

    CREATE TABLE memory_relations (
      namespace_id integer NOT NULL,
      source_id integer NOT NULL,
      target_id integer NOT NULL,
      type text COLLATE "C" NOT NULL,
      seq integer NOT NULL,
      written_at timestamptz NOT NULL,
      author_id text NOT NULL,
      author_name text NOT NULL,
      deleted_seq integer NOT NULL DEFAULT 0,
      restored boolean NOT NULL DEFAULT false,
      PRIMARY KEY (namespace_id, seq),
      UNIQUE (namespace_id, source_id, target_id, type, deleted_seq)
    );
    CREATE INDEX ON memory_relations (namespace_id, target_id, source_id);
    CREATE INDEX ON memory_relations (namespace_id, deleted_seq) WHERE deleted_seq > 0;

    CREATE TABLE memory_events (
      namespace_id integer NOT NULL,
      seq integer NOT NULL,
      operation text NOT NULL,
      entity text COLLATE "C" NOT NULL,
      target text COLLATE "C",
      fact text NOT NULL,
      written_at timestamptz NOT NULL,
      author_id text NOT NULL,
      author_name text NOT NULL,
      PRIMARY KEY (namespace_id, seq)
    );
    CREATE INDEX ON memory_events (written_at);

    CREATE TABLE memory_postings (
      namespace_id integer NOT NULL,
      term text COLLATE "C" NOT NULL,
      block integer NOT NULL,
      entries bytea NOT NULL,
      PRIMARY KEY (namespace_id, term, block)
    ) WITH (toast_tuple_target = 8160);

    CREATE TABLE memory_words (
      namespace_id integer NOT NULL,
      term text COLLATE "C" NOT NULL,
      word text NOT NULL,
      uses integer NOT NULL,
      trigram_scope integer,
      PRIMARY KEY (namespace_id, term, word)
    ) WITH (fillfactor = 80);
    CREATE INDEX ON memory_words USING gin (trigram_scope, word gin_trgm_ops)
      WITH (fastupdate = off) WHERE trigram_scope IS NOT NULL;

    CREATE TABLE memory_imported_files (
      owner text NOT NULL,
      source text NOT NULL,
      problems integer NOT NULL,
      PRIMARY KEY (owner, source)
    );

    ALTER TABLE memory_entities ALTER namespace_id SET STATISTICS 0;
    ALTER TABLE memory_observations ALTER namespace_id SET STATISTICS 0;
    ALTER TABLE memory_relations ALTER namespace_id SET STATISTICS 0;
    ALTER TABLE memory_events ALTER namespace_id SET STATISTICS 0;
    ALTER TABLE memory_postings ALTER namespace_id SET STATISTICS 0;
    ALTER TABLE memory_words ALTER namespace_id SET STATISTICS 0, ALTER trigram_scope SET STATISTICS 0;
  `,
};
