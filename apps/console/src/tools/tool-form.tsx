import type { Tool } from '@modelcontextprotocol/client';
import { Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, Form } from 'react-aria-components';
import { Field, Picker } from '../ui/fields.tsx';
import {
  argumentsOf,
  choicesOf,
  controlFor,
  exampleOf,
  fieldsOf,
  type FormField,
  type Schema,
  valueOf,
} from './arguments.ts';
import { RunView } from './run-view.tsx';
import { useRun } from './use-run.ts';

/** A schema does not say which of its strings have several lines. */
const PROSE = new Set(['content', 'thought', 'message', 'text']);
const UNSET = { id: '', label: 'Not set' };

export function ToolForm({ tool }: { tool: Tool }): ReactNode {
  const run = useRun();
  const [typed, setTyped] = useState<Record<string, string>>({});
  const schema = tool.inputSchema as Schema;
  const fields = fieldsOf(schema).toSorted((a, b) => rankOf(a) - rankOf(b));
  return (
    <>
      <Form
        className="card stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (run.state.isPending) return;
          run.start({ title: 'Result', tool: tool.name, input: () => argumentsOf(schema, typed) });
        }}
      >
        <div className="row">
          <h2>{tool.title}</h2>
          {tool.annotations?.readOnlyHint && <span className="badge">Read-only</span>}
          {tool.annotations?.destructiveHint && <span className="badge warning">Can change data</span>}
        </div>
        <p className="muted">{tool.description}</p>
        <div className="arguments">
          {fields.map((field) => (
            <Argument
              key={field.name}
              {...field}
              value={typed[field.name] ?? ''}
              onChange={(value) => setTyped({ ...typed, [field.name]: value })}
            />
          ))}
        </div>
        <Button type="submit" className="button primary run">
          <Play /> Run
        </Button>
      </Form>
      <RunView run={run} />
    </>
  );
}

/** What is required comes first, and the tall fields last. */
function rankOf({ schema, isRequired }: FormField): number {
  if (isRequired) return 0;
  return ['lines', 'json'].includes(controlFor(schema)) ? 2 : 1;
}

interface ArgumentProps extends FormField {
  value: string;
  onChange: (value: string) => void;
}

function Argument({ name, schema, isRequired, value, onChange }: ArgumentProps): ReactNode {
  const control = controlFor(schema);
  const label = (
    <>
      <span className="mono">{name}</span> {isRequired && <span className="muted">required</span>}
    </>
  );
  const common = { label, description: schema.description, isRequired };
  const fallback = schema.default === undefined ? undefined : `Default: ${JSON.stringify(schema.default)}`;

  if (control === 'choice') {
    const options = choicesOf(schema).map((choice) => ({ id: String(choice), label: String(choice) }));
    return (
      <Picker
        {...common}
        placeholder={fallback ?? UNSET.label}
        options={isRequired ? options : [UNSET, ...options]}
        value={value || null}
        onChange={(id) => onChange(String(id ?? ''))}
      />
    );
  }

  function problemWith(text: string): string | undefined {
    try {
      valueOf(schema, text);
      return undefined;
    } catch (error) {
      return (error as Error).message;
    }
  }

  const hints = {
    number: fallback,
    text: fallback,
    lines: 'One on each line',
    json: JSON.stringify(exampleOf(schema)),
  };
  const rows = { number: 0, text: PROSE.has(name) ? 4 : 0, lines: 2, json: 2 };
  return (
    <Field
      {...common}
      className={`field ${PROSE.has(name) ? 'long' : control}`}
      placeholder={hints[control]}
      rows={rows[control]}
      validate={problemWith}
      value={value}
      onChange={onChange}
    />
  );
}
