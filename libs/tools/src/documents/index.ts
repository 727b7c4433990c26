export { type Conversion, DocumentReader, type Reading, UPLOAD_PREFIX } from './document-reader.ts';
export { factsOf, renderDocument, renderRunning } from './render.ts';
export { encodingArgument, locationArgument, LONGEST_CALL_MS, pagesArgument } from './arguments.ts';
