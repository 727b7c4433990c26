export { type Access, allowedPath, explainFileError, type OpenFile, openFile, readSmallFile } from './paths.ts';
