import { runService } from '@devtools/platform/grpc-server';
import { registryDomain } from '@devtools/registry';

runService(registryDomain);
