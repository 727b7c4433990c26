import { type Reply, startUpstream } from '@devtools/testing';

/** How the stand-in treats one submitted task. */
export interface Script {
  submit?: Reply;
  /** Each poll gets the next, and the last repeats. */
  polls?: Reply[];
  result?: Reply;
  /** The task is `started` until this settles. */
  until?: Promise<unknown>;
}

const DOCLING_KEY = 'key-of-the-stand-in';

export function status(task_status: string, more = {}): Reply {
  return { json: { task_id: 'task', task_type: 'convert', task_status, ...more } };
}

export function converted(md_content: string | null, more = {}): Reply {
  return {
    json: {
      document: { filename: 'document', md_content },
      status: 'success',
      errors: [],
      processing_time: 0.1,
      ...more,
    },
  };
}

/** docling-serve's asynchronous API. `check` returns its complaints about a request's body. */
export async function startDocling(check: (body: unknown) => unknown[] = () => []) {
  const tasks: Script[] = [];
  const docling = { version: '1.15.0', scripts: [] as Script[], submitted: [] as ReturnType<typeof JSON.parse>[] };
  const upstream = await startUpstream(({ url, headers, body }) => {
    const [, route, id] = /^\/(.*?)(?:\/(\d+|none))?$/.exec(url.pathname)!;
    if (route === 'version') return { json: { 'docling-serve': docling.version } };
    if (route === 'ready') return { json: { status: 'ok' } };
    if (headers['x-api-key'] !== DOCLING_KEY) return { status: 401, json: { detail: 'Unauthorized' } };
    if (route === 'v1/convert/source/async') {
      const request = JSON.parse(body.toString());
      const detail = check(request);
      if (detail.length > 0) return { status: 422, json: { detail: JSON.stringify(detail) } };
      docling.submitted.push(request);
      const script = docling.scripts.shift() ?? {};
      void script.until?.then(() => delete script.until);
      return withId(script.submit ?? status('pending', { task_position: 1 }), String(tasks.push(script) - 1));
    }
    const task = tasks[Number(id)];
    if (!task) return { status: 404, json: { detail: 'Task not found.' } };
    if (route === 'v1/result') return task.result ?? converted('# From Docling');
    const polls = task.until ? [status('started')] : (task.polls ?? [status('success')]);
    return withId(polls.length > 1 ? polls.shift()! : polls[0]!, id!);
  });
  return Object.assign(docling, {
    upstream,
    env: { DOCLING_SERVE_URL: upstream.url, DOCLING_SERVE_API_KEY: DOCLING_KEY },
  });
}

function withId(reply: Reply, id: string): Reply {
  return (reply.status ?? 200) === 200 ? { ...reply, json: { ...(reply.json as object), task_id: id } } : reply;
}

export function gate() {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}
