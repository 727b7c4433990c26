import { defineTool, DevtoolsError, type PluginRequest, type Requester, type Tool, z } from '@devtools/plugin-sdk';
import { currentReply, describeCurrent, describeForecast, forecastReply } from './replies.ts';

const place = z.object({
  city: z.string().trim().min(1).max(200),
  country_code: z.string().trim().max(3).optional().describe('ISO 3166, such as GB.'),
});

export function weatherTools(api: Requester, settings: PluginRequest['query']): Tool[] {
  async function ask<Reply>(
    path: string,
    reply: z.ZodType<Reply>,
    { city, country_code }: z.output<typeof place>,
    signal: AbortSignal,
  ): Promise<Reply> {
    const q = country_code ? `${city},${country_code}` : city;
    const response = await api.request(`/data/2.5/${path}`, { query: { q, ...settings }, signal });
    if (response.status === 404)
      throw new DevtoolsError('not_found', `OpenWeather knows no city "${q}". Check the spelling and country_code.`);
    if (response.status === 401)
      throw new DevtoolsError('failed_precondition', "OpenWeather refused this server's OPENWEATHER_API_KEY.");
    return response.requireOk().json(reply);
  }

  return [
    defineTool({
      name: 'get_weather',
      title: 'Current weather',
      description: 'Get the current weather in a city.',
      input: place,
      annotations: { readOnlyHint: true },
      run: async (input, { signal }) => describeCurrent(await ask('weather', currentReply, input, signal)),
    }),
    defineTool({
      name: 'get_forecast',
      title: 'Weather forecast',
      description: "Get a city's forecast, by local day.",
      input: place.extend({ days: z.int().min(1).max(5).default(5) }),
      annotations: { readOnlyHint: true },
      run: async (input, { signal }) =>
        describeForecast(await ask('forecast', forecastReply, input, signal), input.days),
    }),
  ];
}
