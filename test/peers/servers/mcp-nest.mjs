import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { Payload } from '@nestjs/microservices';
import { McpController, McpStrategy, StreamableHttpTransport, Tool } from '@rekog/mcp-nest';
import { answer, port, think } from './common.mjs';

// Decorators are applied by hand, so that this runs with no compiler.
class ThinkController {
  think(input) {
    return answer(input);
  }
}
Payload()(ThinkController.prototype, 'think', 0);
Tool(think)(ThinkController.prototype, 'think', Object.getOwnPropertyDescriptor(ThinkController.prototype, 'think'));
McpController()(ThinkController);

class PeerModule {}
Module({ controllers: [ThinkController] })(PeerModule);

const strategy = new McpStrategy({ name: 'peer', version: '0', transports: [new StreamableHttpTransport()] });
const app = await NestFactory.create(PeerModule, { logger: ['error'] });
strategy.setHttpAdapter(app.getHttpAdapter());
app.connectMicroservice({ strategy });
await app.startAllMicroservices();
await app.listen(port, '127.0.0.1');
console.log('Listening');
