import type { Schema } from '@devtools/platform/database';

export const SCHEMA: Schema = {
  domain: 'documents',
  migrations: [
    {
      name: 'Files and results in expiring chunks',
      sql: `
        CREATE TABLE document_blobs (
          owner text NOT NULL,
          key text NOT NULL,
          content_id uuid NOT NULL UNIQUE,
          name text NOT NULL,
          size integer NOT NULL,
          sha256 text NOT NULL,
          pinned boolean NOT NULL,
          expires_at timestamptz NOT NULL,
          PRIMARY KEY (owner, key)
        );
        CREATE INDEX ON document_blobs (expires_at);

        -- No foreign key: chunks arrive before their blob, so that a slow upload holds no transaction open.
        CREATE TABLE document_chunks (
          content_id uuid NOT NULL,
          position integer NOT NULL,
          data bytea NOT NULL,
          written_at timestamptz NOT NULL DEFAULT now(),
          PRIMARY KEY (content_id, position)
        );
        -- Most documents are compressed already.
        ALTER TABLE document_chunks ALTER data SET STORAGE EXTERNAL;`,
    },
  ],
};
