import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { Checkbox, CheckboxGroup } from 'react-aria-components';
import { useSession } from '../gateway/session.ts';
import { counted } from '../ui/format.ts';

/** Each model has its own tokenizer, so the cost is an estimate. */
const CHARACTERS_PER_TOKEN = 4;

export function ToolsetChoice({
  chosen,
  onChange,
}: {
  chosen: string[];
  onChange: (next: string[]) => void;
}): ReactNode {
  const { tools, toolsets } = useSession().doc;
  const chosenTools = chosen.flatMap((toolset) => toolsets[toolset] ?? []);

  function costOf(names: string[]): string {
    const listed = tools.filter(({ name }) => names.includes(name));
    const { length } = JSON.stringify(
      listed.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
    );
    return counted(Math.round(length / CHARACTERS_PER_TOKEN / 10) * 10, 'token');
  }

  return (
    <>
      {/* An address cannot ask for no toolsets, so the last one stays. */}
      <CheckboxGroup
        aria-label="Toolsets"
        className="toolsets"
        value={chosen}
        onChange={(next) => next.length > 0 && onChange(next)}
      >
        {Object.entries(toolsets).map(([toolset, names]) => (
          <Checkbox key={toolset} value={toolset}>
            <span className="box">
              <Check />
            </span>
            <strong>{toolset}</strong>
            <span className="muted cost">≈ {costOf(names)}</span>
            <span className="muted names">{names.join(', ')}</span>
          </Checkbox>
        ))}
      </CheckboxGroup>
      <p role="status">
        <strong>
          {counted(chosenTools.length, 'tool')}, about {costOf(chosenTools)}
        </strong>{' '}
        <span className="muted">of the agent's context, at {CHARACTERS_PER_TOKEN} characters a token.</span>
      </p>
    </>
  );
}
