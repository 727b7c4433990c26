import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { FileText, type LucideIcon, Package, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, DropZone, FileTrigger, isFileDropItem, Text } from 'react-aria-components';
import type { CallOptions } from '../gateway/gateway.ts';
import { useSession } from '../gateway/session.ts';
import { Empty } from '../ui/states.tsx';
import { RunView } from './run-view.tsx';
import { useRun } from './use-run.ts';

/** What one MCP message may hold. */
const LARGEST_MANIFEST = 8 * 2 ** 20;

export function FileDrops(): ReactNode {
  const { gateway, doc } = useSession();
  const run = useRun();
  const offered = new Set(doc.tools.map(({ name }) => name));
  const takesDocuments = offered.has('process_document') && offered.has('create_upload');
  const takesManifests = offered.has('check_dependencies');

  async function upload(file: File, options: CallOptions): Promise<object> {
    options.onprogress?.({ progress: 0, message: 'Uploading' });
    const [{ source, url }] = await gateway.records<[{ source: string; url: string }]>(
      'create_upload',
      { file_name: file.name },
      options,
    );
    // The page may have been opened under another name than the advertised one.
    await gateway.request(url.slice(url.lastIndexOf('uploads/')), {
      method: 'PUT',
      body: file,
      signal: options.signal,
    });
    return { source, inline: true };
  }

  if (!takesDocuments && !takesManifests) {
    return (
      <Empty Icon={Wrench} title="None of your tools reads files">
        Pick a tool from the list.
      </Empty>
    );
  }
  return (
    <>
      <div className="drops">
        {takesDocuments && (
          <Drop
            Icon={FileText}
            kind="document"
            hint="PDF, Word, Excel, slides, CSV or an image, as Markdown"
            onFile={(file) =>
              run.start({ title: file.name, tool: 'process_document', input: (options) => upload(file, options) })
            }
          />
        )}
        {takesManifests && (
          <Drop
            Icon={Package}
            kind="manifest"
            hint="package.json, go.mod, pom.xml and more: what is behind or vulnerable"
            onFile={(file) =>
              run.start({ title: file.name, tool: 'check_dependencies', input: () => readManifest(file) })
            }
          />
        )}
      </div>
      <RunView run={run} />
    </>
  );
}

async function readManifest(file: File): Promise<object> {
  if (file.size > LARGEST_MANIFEST) throw new Error(`${file.name} is over 8 MB, which is too large for a manifest.`);
  return { file_name: file.name, content: legacyHookDecode(new Uint8Array(await file.arrayBuffer())) };
}

interface DropProps {
  Icon: LucideIcon;
  kind: string;
  hint: string;
  onFile: (file: File) => void;
}

function Drop({ Icon, kind, hint, onFile }: DropProps): ReactNode {
  return (
    <DropZone className="drop" onDrop={({ items }) => void items.find(isFileDropItem)?.getFile().then(onFile)}>
      <Icon />
      <Text slot="label">Drop a {kind}</Text>
      <p className="muted">{hint}</p>
      <FileTrigger onSelect={(files) => files?.[0] && onFile(files[0])}>
        <Button className="button">Choose a {kind}</Button>
      </FileTrigger>
    </DropZone>
  );
}
