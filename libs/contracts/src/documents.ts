export * from './generated/devtools/documents/v1/document_pb.ts';
export * from './generated/devtools/documents/v1/documents_pb.ts';
