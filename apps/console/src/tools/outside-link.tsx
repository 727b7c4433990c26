import type { ReactNode } from 'react';

/** Only a whole web address becomes a link; anything else stays text. */
export function OutsideLink({ href = '', children }: { href?: string; children?: ReactNode }): ReactNode {
  if (!/^https?:\/\/\S+$/i.test(href)) return children;
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}
