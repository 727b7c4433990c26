import { ArrowRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, Label, ProgressBar } from 'react-aria-components';
import { textsOf } from '../gateway/gateway.ts';
import { Code } from '../ui/code.tsx';
import { Segments } from '../ui/fields.tsx';
import { counted, duration } from '../ui/format.ts';
import { Problem } from '../ui/states.tsx';
import { pageFactsOf, Rendered } from './rendered.tsx';
import type { Job, Outcome, Run } from './use-run.ts';

const VIEWS = [
  { id: 'rendered', label: 'Rendered' },
  { id: 'raw', label: 'As the agent sees it' },
] as const;

export function RunView({ run }: { run: Run }): ReactNode {
  if (run.state.isIdle) return null;
  return (
    <div key={run.state.status} ref={reveal} className="outcome">
      <Stage run={run} />
    </div>
  );
}

/** A long form would hide its answer. */
function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

function Stage({ run }: { run: Run }): ReactNode {
  const { state, progress } = run;
  if (state.isError) return <Problem error={state.error} />;
  if (state.isSuccess) return <Result job={state.variables} outcome={state.data} start={run.start} />;

  return (
    <div className="card row">
      <ProgressBar
        className="progress"
        isIndeterminate={!progress?.total}
        value={progress?.progress}
        maxValue={progress?.total}
      >
        {({ percentage }) => (
          <>
            <Label>{progress?.message || 'Running'}</Label>
            <div className="track">
              <div style={{ width: `${percentage ?? 30}%` }} />
            </div>
          </>
        )}
      </ProgressBar>
      <Button className="button" onPress={run.cancel}>
        Cancel
      </Button>
    </div>
  );
}

function Result({ job, outcome, start }: { job: Job; outcome: Outcome; start: Run['start'] }): ReactNode {
  const [view, setView] = useState<(typeof VIEWS)[number]['id']>('rendered');
  const { input, content, milliseconds } = outcome;
  const texts = textsOf(content);
  const page = pageFactsOf(content);
  return (
    <section className="card stack result" aria-label="Result">
      <div className="row">
        <h2>{job.title}</h2>
        <span role="status" className="muted grow">
          {duration(milliseconds)} · {counted(texts.join('').length, 'character')}
        </span>
        <Segments label="View" options={VIEWS} value={view} onChange={setView} />
      </div>
      {view === 'raw' ? (
        texts.map((text, index) => <Code key={index} caption={`Text block ${index + 1}`} text={text} />)
      ) : (
        <Rendered tool={job.tool} content={content} />
      )}
      {page?.truncated && (
        <Button
          className="button run"
          onPress={() => start({ ...job, input: () => ({ ...input, start_index: page.end_index }) })}
        >
          Next page <ArrowRight />
        </Button>
      )}
    </section>
  );
}
