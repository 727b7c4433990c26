import { defineConfig } from 'prisma/config';

// `prisma generate` would download an engine that it does not use; naming any existing file stops that.
// Never run `prisma migrate` here: with this stand-in it reports success without doing anything.
process.env.PRISMA_SCHEMA_ENGINE_BINARY ??= process.execPath;
process.env.CHECKPOINT_DISABLE ??= '1';

export default defineConfig({ schema: 'prisma/schema.prisma' });
