import { runService } from '@devtools/platform/grpc-server';
import { searchDomain } from '@devtools/search';

runService(searchDomain);
