export { type Access, allowedPath, explainFileError, type OpenFile, openFile, readSmallFile } from './paths.ts';
export { Saver } from './save.ts';
