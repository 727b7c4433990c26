import { FileUp, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSession } from '../gateway/session.ts';
import { linkTo, useRoute } from '../shell/route.ts';
import { PageHeading } from '../ui/heading.tsx';
import { Empty } from '../ui/states.tsx';
import { FileDrops } from './file-drops.tsx';
import { ToolForm } from './tool-form.tsx';

export function ToolsPage(): ReactNode {
  const { tools, toolsets } = useSession().doc;
  const asked = useRoute().parameters.get('name');
  const tool = tools.find(({ name }) => name === asked);
  return (
    <>
      <PageHeading
        title="Tools"
        lead="Call a tool as your agent would, with your own rights, and see what it gets back."
      />
      <div className="workbench">
        <nav aria-label="Tools" className="tool-list">
          <a href={linkTo('tools')} aria-current={asked === null || undefined}>
            <FileUp /> Drop a file
          </a>
          {Object.entries(toolsets).map(([toolset, names]) => (
            <div key={toolset} role="group" aria-label={toolset}>
              <span className="eyebrow">{toolset}</span>
              {names.map((name) => (
                <a
                  key={name}
                  className="mono"
                  href={linkTo('tools', { name })}
                  aria-current={name === asked || undefined}
                >
                  {name}
                </a>
              ))}
            </div>
          ))}
        </nav>
        <div className="stack">
          {asked === null && <FileDrops />}
          {tool && <ToolForm key={tool.name} tool={tool} />}
          {asked !== null && !tool && (
            <Empty Icon={Wrench} title={`There is no tool named ${asked}`}>
              It may be turned off, or not allowed for you.
            </Empty>
          )}
        </div>
      </div>
    </>
  );
}
