import type { ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { OutsideLink } from './outside-link.tsx';

/** The text is someone else's: its HTML stays text, its images are named but not loaded, and its headings sit below ours. */
const COMPONENTS: Components = {
  a: OutsideLink,
  img: ({ alt }) => <span className="badge">{alt ? `Image: ${alt}` : 'Image'}</span>,
  input: ({ checked }) => (checked ? '☑' : '☐'),
  h1: ({ children }) => <h3>{children}</h3>,
  h2: ({ children }) => <h4>{children}</h4>,
  h3: ({ children }) => <h5>{children}</h5>,
  h4: ({ children }) => <h6>{children}</h6>,
  h5: ({ children }) => <h6>{children}</h6>,
  table: ({ children }) => (
    <div className="scroll" tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
};

export function Markdown({ text }: { text: string }): ReactNode {
  return (
    <div className="prose">
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
        {text}
      </ReactMarkdown>
    </div>
  );
}
