import { type Platform, startPlatform, startUpstream, type TestClient, type Upstream } from '@devtools/testing';
import { afterAll, beforeAll, describe, expect, inject, test, vi } from 'vitest';

const KEY = 'the-weather-key';
const MIDNIGHT = Date.UTC(2027, 0, 2) / 1000;

function reading(temp: number, description: string) {
  return { main: { temp, feels_like: temp - 2, humidity: 70 }, weather: [{ description }], wind: { speed: 3 } };
}

describe.each(inject('shapes'))('weather (%s)', (shape) => {
  let upstream: Upstream;
  let collector: Upstream;
  let platform: Platform;
  let client: TestClient;
  beforeAll(async () => {
    upstream = await startUpstream(({ url }, response) => {
      const city = url.searchParams.get('q')!;
      if (city === 'reset') return (response.destroy(), 'handled');
      if (Number(city)) return { status: Number(city), json: { cod: city, message: url.href } };
      if (url.pathname === '/data/2.5/weather')
        return { json: { ...reading(0, 'snow'), name: 'Tokyo', sys: { country: 'JP' } } };
      const list = Array.from({ length: 40 }, (_, step) => ({
        ...reading(step, step === 0 ? 'fog' : 'rain'),
        dt: MIDNIGHT + step * 10_800,
      }));
      return { json: { city: { name: 'Tokyo', country: 'JP', timezone: 32_400 }, list } };
    });
    collector = await startUpstream(() => ({ json: {} }));
    const env = {
      OPENWEATHER_API_KEY: KEY,
      OPENWEATHER_BASE_URL: upstream.url,
      LOG_LEVEL: 'debug',
      OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
      OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
      OTEL_BSP_SCHEDULE_DELAY: '50',
    };
    platform = await startPlatform({ shape, env });
    client = await platform.connect();
  });
  afterAll(async () => {
    await platform.stop();
    await Promise.all([upstream.stop(), collector.stop()]);
  });

  test('reports the current weather, in metric units', async () => {
    expect(await client.json('get_weather', { city: 'Tokyo&units=x', country_code: 'JP' })).toEqual({
      location: 'Tokyo',
      country: 'JP',
      temperature: 0,
      feels_like: -2,
      description: 'snow',
      humidity: 70,
      wind_speed: 3,
    });
    expect(Object.fromEntries(upstream.requests.at(-1)!.url.searchParams)).toEqual({
      q: 'Tokyo&units=x,JP',
      units: 'metric',
      appid: KEY,
    });
  });

  test("groups the forecast by the city's own days", async () => {
    expect((await client.json('get_forecast', { city: 'Tokyo', days: '2' })).forecast).toMatchObject([
      { date: '2027-01-02', min: 0, max: 4, description: 'rain' },
      { date: '2027-01-03', min: 5, max: 12 },
    ]);
  });

  test('words each failure, and keeps the key out of errors, logs and traces', async () => {
    const failures = await Promise.all(
      ['404', '401', '500', '200', 'reset'].map((city) => client.failure('get_weather', { city })),
    );
    expect(failures).toEqual(
      ['knows no city', 'OPENWEATHER_API_KEY', 'is down', 'unexpected reply', 'Could not read'].map((part) =>
        expect.stringContaining(part),
      ),
    );
    function traces() {
      return collector.requests.map(({ body }) => body).join();
    }
    await vi.waitFor(() => expect(traces().split('"tools/call get_weather"').length).toBeGreaterThan(6), 10_000);
    expect(traces()).toContain('GET weather');
    expect(failures.join() + platform.stderr + traces()).not.toContain(KEY);
  });
});
