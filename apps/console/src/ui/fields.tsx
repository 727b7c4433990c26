import { Check, ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Button,
  FieldError,
  Input,
  Label,
  ListBox,
  ListBoxItem,
  Popover,
  Radio,
  RadioGroup,
  Select,
  type SelectProps,
  SelectValue,
  Text,
  TextArea,
  TextField,
  type TextFieldProps,
} from 'react-aria-components';

interface Labelled {
  label?: ReactNode;
  description?: string;
  placeholder?: string;
}

export interface Option<Id extends string = string> {
  id: Id;
  label: string;
}

/** With `rows`, it takes several lines. */
export function Field(props: TextFieldProps & Labelled & { rows?: number }): ReactNode {
  const { label, description, placeholder, rows, ...field } = props;
  return (
    <TextField className="field" {...field}>
      {label && <Label>{label}</Label>}
      {rows ? <TextArea rows={rows} placeholder={placeholder} /> : <Input placeholder={placeholder} />}
      {description && <Text slot="description">{description}</Text>}
      <FieldError />
    </TextField>
  );
}

export function Picker(props: Omit<SelectProps, 'children'> & Labelled & { options: Option[] }): ReactNode {
  const { label, description, options, ...select } = props;
  return (
    <Select className="field" {...select}>
      {label && <Label>{label}</Label>}
      <Button className="picker">
        <SelectValue>{({ selectedText, defaultChildren }) => selectedText || defaultChildren}</SelectValue>
        <ChevronDown />
      </Button>
      {description && <Text slot="description">{description}</Text>}
      <FieldError />
      <Popover className="options" offset={4}>
        <ListBox items={options}>
          {(option) => (
            <ListBoxItem textValue={option.label}>
              {option.label} <Check />
            </ListBoxItem>
          )}
        </ListBox>
      </Popover>
    </Select>
  );
}

interface SegmentsProps<Id extends string> {
  label: string;
  options: readonly Option<Id>[];
  value: Id;
  onChange: (value: Id) => void;
}

/** One of a few choices, all in view. */
export function Segments<Id extends string>({ label, options, value, onChange }: SegmentsProps<Id>): ReactNode {
  return (
    <RadioGroup
      className="segments"
      aria-label={label}
      orientation="horizontal"
      value={value}
      onChange={(id) => onChange(id as Id)}
    >
      {options.map((option) => (
        <Radio key={option.id} value={option.id}>
          {option.label}
        </Radio>
      ))}
    </RadioGroup>
  );
}
