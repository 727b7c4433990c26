import { z } from 'zod';

/** The built-in plugins read these from the environment themselves, as any plugin does, so they are not settings. */
export const PLUGIN_VARIABLES = {
  MAXKB_HOST: z.string().describe('The address of MaxKB. With the application and its key, it turns on `maxkb`.'),
  MAXKB_APPLICATION_ID: z.string().describe('The MaxKB application to ask.'),
  MAXKB_AUTHORIZATION: z.string().describe("That application's API key, with or without `Bearer`."),
  MAXKB_API_VERSION: z.string().default('v1').describe('`v1` or `v2`.'),
  MAXKB_CHAT_ID: z.string().describe('One chat that all callers share. Unset, each caller has their own.'),
  OPENWEATHER_API_KEY: z.string().describe('Turns on `get_weather` and `get_forecast`.'),
  OPENWEATHER_BASE_URL: z.string().default('https://api.openweathermap.org').describe('The address of OpenWeather.'),
};
