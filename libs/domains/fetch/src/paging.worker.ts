import type { Selection } from '@devtools/contracts/text';
import { defineTask } from '@devtools/platform/worker-task';
import { type LongText, selectPage } from '@devtools/text/paging';

export interface PagingTask {
  content: LongText;
  selection: Selection | undefined;
}

export default defineTask(({ content, selection }: PagingTask) => selectPage(content, selection));
