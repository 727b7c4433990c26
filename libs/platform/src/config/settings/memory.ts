import { flag, path, text } from '../fields.ts';

export const memorySettings = {
  MEMORY_FILE_PATH: path()
    .optional()
    .describe('The folder of embedded memory, in place of the data folder; or an old memory file in that folder.'),
  MEMORY_NAMESPACE: text()
    .prefault('default')
    .describe('The namespace of calls that name none. `?namespace=` on the endpoint overrides it.'),
  MEMORY_ENABLE_FUZZY_SEARCH: flag().prefault('true').describe('Whether a search of memory corrects typos.'),
};
