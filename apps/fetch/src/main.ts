import { fetchDomain } from '@devtools/fetch';
import { runService } from '@devtools/platform/grpc-server';

runService(fetchDomain);
