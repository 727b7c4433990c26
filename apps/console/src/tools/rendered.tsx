import { lazy, type ReactNode, Suspense } from 'react';
import { textsOf } from '../gateway/gateway.ts';
import { Waiting } from '../ui/states.tsx';
import { isPackageList, PackageTable } from './package-table.tsx';
import { Records } from './records.tsx';
import type { Outcome } from './use-run.ts';

const Markdown = lazy(async () => ({ default: (await import('./markdown.tsx')).Markdown }));

interface PageFacts {
  end_index: number;
  truncated: boolean;
  note?: string;
  warnings?: string[];
}

/** Long text comes as a page of Markdown, then a block of facts about it. */
export function pageFactsOf(content: Outcome['content']): PageFacts | undefined {
  const facts = recordsIn(textsOf(content)[1] ?? '');
  return facts && 'end_index' in facts ? (facts as PageFacts) : undefined;
}

export function Rendered({ tool, content }: { tool: string; content: Outcome['content'] }): ReactNode {
  const facts = pageFactsOf(content);
  const texts = textsOf(content);
  return (
    <Suspense fallback={<Waiting />}>
      {facts ? (
        <LongText text={texts[0] ?? ''} facts={facts} />
      ) : (
        texts.map((text, index) => <TextBlock key={index} tool={tool} text={text} />)
      )}
      {content.map((block, index) => {
        if (block.type === 'text') return null;
        if (block.type !== 'image') return <Records key={index} value={{ ...block, data: undefined }} />;
        return (
          <img
            key={index}
            src={`data:${block.mimeType};base64,${block.data}`}
            alt={`Block ${index + 1} of the result`}
          />
        );
      })}
    </Suspense>
  );
}

function LongText({ text, facts }: { text: string; facts: PageFacts }): ReactNode {
  const cautions = [...(facts.warnings ?? []), facts.note ?? ''].join(' ').trim();
  return (
    <>
      {cautions && <p className="verdict warning">{cautions}</p>}
      <Markdown text={text} />
      <details>
        <summary>About this text</summary>
        <Records value={facts} />
      </details>
    </>
  );
}

function TextBlock({ tool, text }: { tool: string; text: string }): ReactNode {
  const records = recordsIn(text);
  if (!records) return <Markdown text={text} />;
  return isPackageList(tool, records) ? <PackageTable packages={records} /> : <Records value={records} />;
}

function recordsIn(text: string): object | undefined {
  try {
    return /^[[{]/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}
