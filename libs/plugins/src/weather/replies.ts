import { z } from '@devtools/plugin-sdk';

const reading = z.object({
  main: z.object({ temp: z.number(), feels_like: z.number().optional(), humidity: z.number() }),
  weather: z.array(z.object({ description: z.string() })),
  wind: z.object({ speed: z.number() }).default({ speed: 0 }),
});
type Reading = z.output<typeof reading>;

export const currentReply = reading.extend({
  name: z.string(),
  sys: z.object({ country: z.string().optional() }).optional(),
});

export const forecastReply = z.object({
  // `timezone` is the offset from UTC, in seconds.
  city: z.object({ name: z.string(), country: z.string().optional(), timezone: z.number().default(0) }),
  list: z.array(reading.extend({ dt: z.number() })),
});

export function describeCurrent({ name, sys, main, weather, wind }: z.output<typeof currentReply>): object {
  return {
    location: name,
    country: sys?.country,
    temperature: main.temp,
    feels_like: main.feels_like,
    description: weather[0]?.description,
    humidity: main.humidity,
    wind_speed: wind.speed,
  };
}

export function describeForecast({ city, list }: z.output<typeof forecastReply>, days: number): object {
  const byDate = new Map<string, Reading[]>();
  for (const step of list) {
    const date = new Date((step.dt + city.timezone) * 1000).toISOString().slice(0, 10);
    byDate.set(date, [...(byDate.get(date) ?? []), step]);
  }
  const forecast = [...byDate].slice(0, days).map(([date, steps]) => ({
    date,
    min: Math.min(...steps.map(({ main }) => main.temp)),
    max: Math.max(...steps.map(({ main }) => main.temp)),
    description: commonest(steps.flatMap(({ weather }) => weather[0]?.description ?? [])),
    humidity: Math.round(steps.reduce((sum, { main }) => sum + main.humidity, 0) / steps.length),
    wind_speed: Math.max(...steps.map(({ wind }) => wind.speed)),
  }));
  return { location: city.name, country: city.country, forecast };
}

function commonest(values: string[]): string | undefined {
  function count(value: string): number {
    return values.filter((other) => other === value).length;
  }
  return values.toSorted((a, b) => count(b) - count(a))[0];
}
