// Passes requests on to the gateway's Service, as an ingress would. A port-forward would pick one pod, and end with it.
import { createServer, request } from 'node:http';

// Idle connections stay open, since closing one could cross with its next request.
createServer({ keepAliveTimeout: 0 }, (incoming, response) => {
  const { method, url: path, headers } = incoming;
  const outgoing = request({ host: process.env.GATEWAY, method, path, headers, agent: false }, (answer) => {
    answer.on('error', () => response.destroy()).pipe(response.writeHead(answer.statusCode, answer.headers));
  });
  outgoing.on('error', (error) =>
    response.headersSent ? response.destroy() : response.writeHead(502).end(error.message),
  );
  incoming.pipe(outgoing);
}).listen(8081);
