import { definePlugin, defineTool, DevtoolsError, z } from 'mcp-devtools-platform/plugin';

const deploys = z.array(z.object({ version: z.string(), status: z.string() }));

export default definePlugin({
  name: 'deploys',
  description: "Reads the team's deployment API.",
  env: ['DEPLOYS_TOKEN'],
  config: z.object({ url: z.url() }),
  setup({ config, env, http }) {
    const api = http.forOrigin(config.url);
    return {
      tools: [
        defineTool({
          name: 'list_deploys',
          description: "List a service's latest deployments.",
          input: z.object({ service: z.string(), limit: z.int().min(1).max(50).default(5) }),
          annotations: { readOnlyHint: true },
          async run({ service, limit }, { caller, signal }) {
            const response = await api.request('/deploys', {
              query: { service, limit, on_behalf_of: caller.id },
              headers: { authorization: `Bearer ${env.DEPLOYS_TOKEN}` },
              signal,
            });
            if (response.status === 404) throw new DevtoolsError('not_found', `There is no service "${service}".`);
            return response.requireOk().json(deploys);
          },
        }),
      ],
    };
  },
});
