import { Pencil, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, Form } from 'react-aria-components';
import { Field } from '../ui/fields.tsx';
import { useEditing } from './editing.ts';
import { inWords, type MemoryEvent, type Relation } from './graph.ts';
import { Byline } from './history-list.tsx';

interface RowProps {
  entity: string;
  written?: MemoryEvent;
}

export function FactRow({ entity, text, written }: RowProps & { text: string }): ReactNode {
  const { namespace, apply } = useEditing();
  const [mode, setMode] = useState<'reading' | 'correcting' | 'cancelled'>('reading');

  function save(corrected: string): void {
    if (corrected === text.trim()) setMode('cancelled');
    else apply(() => namespace.correct(entity, text, corrected));
  }

  if (mode === 'correcting') {
    return (
      <li>
        <FactForm label="Corrected fact" initial={text} onSave={save} onCancel={() => setMode('cancelled')} />
      </li>
    );
  }
  return (
    <li className="fact">
      <div>
        <p className="text">{text}</p>
        <Byline event={written} />
      </div>
      {namespace.allows('add_observations', 'delete_observations') && (
        <Button
          className="button quiet icon"
          aria-label={`Correct: ${text}`}
          autoFocus={mode === 'cancelled'}
          onPress={() => setMode('correcting')}
        >
          <Pencil />
        </Button>
      )}
      {namespace.allows('delete_observations') && (
        <Button
          className="button quiet icon"
          aria-label={`Delete: ${text}`}
          onPress={() => apply(() => namespace.deleteFact(entity, text))}
        >
          <Trash2 />
        </Button>
      )}
    </li>
  );
}

export function NewFact({ entity }: { entity: string }): ReactNode {
  const { namespace, apply } = useEditing();
  const [mode, setMode] = useState<'closed' | 'open' | 'cancelled'>('closed');

  function save(text: string): void {
    apply(
      () => namespace.add(entity, text),
      () => setMode('closed'),
    );
  }

  if (mode === 'open')
    return <FactForm label="New fact" initial="" onSave={save} onCancel={() => setMode('cancelled')} />;
  return (
    <Button className="button quiet run" autoFocus={mode === 'cancelled'} onPress={() => setMode('open')}>
      <Plus /> Add a fact
    </Button>
  );
}

export function RelationRow({ entity, relation, written }: RowProps & { relation: Relation }): ReactNode {
  const { namespace, apply } = useEditing();
  const [from, to] = [relation.from, relation.to].map((name) =>
    name === entity ? (
      name
    ) : (
      <a key={name} href={namespace.linkTo(name)}>
        {name}
      </a>
    ),
  );
  return (
    <li className="fact">
      <div>
        <p>
          {from} <span className="muted">{relation.relationType}</span> {to}
        </p>
        <Byline event={written} />
      </div>
      {namespace.allows('delete_relations') && (
        <Button
          className="button quiet icon"
          aria-label={`Delete: ${inWords(relation)}`}
          onPress={() => apply(() => namespace.deleteRelation(relation))}
        >
          <Trash2 />
        </Button>
      )}
    </li>
  );
}

interface FactFormProps {
  label: string;
  initial: string;
  onSave: (text: string) => void;
  onCancel: () => void;
}

function FactForm({ label, initial, onSave, onCancel }: FactFormProps): ReactNode {
  const [text, setText] = useState(initial);
  return (
    <Form
      className="stack fact-form"
      onSubmit={(event) => {
        event.preventDefault();
        onSave(text.trim());
      }}
    >
      <Field
        aria-label={label}
        rows={3}
        autoFocus
        validate={(value) => (value.trim() ? null : 'Write the fact.')}
        value={text}
        onChange={setText}
        onKeyDown={({ key }) => key === 'Escape' && onCancel()}
      />
      <div className="row">
        <Button type="submit" className="button primary">
          Save
        </Button>
        <Button className="button" onPress={onCancel}>
          Cancel
        </Button>
      </div>
    </Form>
  );
}
