import { definePlugin, z } from '@devtools/plugin-sdk';

export const weather = definePlugin({
  name: 'weather',
  description: 'Current weather and forecasts, from OpenWeather.',
  useWhen: 'for the weather in a city',
  env: ['OPENWEATHER_API_KEY'],
  config: z.lazy(() =>
    z.strictObject({
      units: z.enum(['metric', 'imperial', 'standard']).default('metric'),
      lang: z.string().optional(),
    }),
  ),
  async setup({ config, env, http }) {
    const { weatherTools } = await import('./tools.ts');
    const api = http.forOrigin(env.OPENWEATHER_BASE_URL || 'https://api.openweathermap.org');
    return { tools: weatherTools(api, { ...config, appid: env.OPENWEATHER_API_KEY.trim() }) };
  },
});
