import { Check, Copy } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { Button } from 'react-aria-components';

export function Code({ caption, text }: { caption: string; text: string }): ReactNode {
  const [copied, setCopied] = useState<string>();
  const code = useRef<HTMLPreElement>(null);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      // Plain HTTP has no clipboard, so the text is left ready for the keyboard.
      if (code.current) getSelection()?.selectAllChildren(code.current);
    }
  }

  return (
    <figure className="code">
      <figcaption>
        {caption}
        <Button className="button quiet" onPress={() => void copy()}>
          {copied === text ? <Check /> : <Copy />}
          <span aria-live="polite">{copied === text ? 'Copied' : 'Copy'}</span>
        </Button>
      </figcaption>
      <pre ref={code}>{text}</pre>
    </figure>
  );
}
