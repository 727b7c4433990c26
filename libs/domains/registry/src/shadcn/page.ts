import { z } from 'zod';
import { parseYaml } from '../parsing/parsers.ts';
import { lenient, optionalText } from '../parsing/schemas.ts';

interface Section {
  title: string;
  /** The second-level heading that it lies under, or is. */
  chapter: string;
  prose: string[];
  code: { language: string; text: string }[];
}

interface Prop {
  component: string;
  name: string;
  type: string;
  defaultValue: string;
  description: string;
}

/** What a component's documentation page says. */
export interface ComponentPage {
  description: string;
  apiReference: string;
  installation: string;
  usage: string;
  props: Prop[];
  examples: { title: string; description: string; code: string }[];
}

const frontMatter = z.object({
  description: optionalText,
  links: lenient(z.object({ api: optionalText, doc: optionalText })),
});
const BLOCK = /^ *(`{3,})(\w*).*\n([^]*?)\n *\1 *$|^(#{2,4}) +(.+)|^.+/gm;
const NOT_EXAMPLES = /^(?:installation|usage|composition|api reference|changelog|migrat)/i;

function sectionsOf(markdown: string): Section[] {
  let section: Section = { title: 'Demo', chapter: '', prose: [], code: [] };
  const sections = [section];
  for (const [line, , language = '', text, hashes, title] of markdown.matchAll(BLOCK)) {
    if (title) {
      section = { title: title.trim(), chapter: hashes === '##' ? title.trim() : section.chapter, prose: [], code: [] };
      sections.push(section);
    } else if (text === undefined) {
      section.prose.push(line);
    } else {
      section.code.push({ language, text: text.trim() });
    }
  }
  return sections;
}

function cellsOf(row: string): string[] {
  return row
    .split(/(?<!\\)\|/)
    .slice(1, -1)
    .map((cell) => cell.replaceAll('\\|', '|').replaceAll('`', '').trim());
}

function propsOf({ title, prose }: Section): Prop[] {
  const rows = prose.filter((line) => line.startsWith('|')).map(cellsOf);
  const props: Prop[] = [];
  let header: string[] = [];
  for (const [index, cells] of rows.entries()) {
    const [name = ''] = cells;
    const isRule = /^:?-+:?$/.test(name);
    if (/^:?-+:?$/.test(rows[index + 1]?.[0] ?? '')) header = cells.map((cell) => cell.toLowerCase());
    else if (!isRule && /^(?:prop|name)/.test(header[0] ?? '')) {
      const [type = '', defaultValue = '', description = ''] = ['type', 'default', 'description'].map((column) =>
        cells[header.indexOf(column)]?.replace(/^-$/, ''),
      );
      props.push({ component: title.replaceAll('`', ''), name, type, defaultValue, description });
    }
  }
  return props;
}

export function readPage(markdown: string): ComponentPage {
  const [, head, body = ''] = /^---\n([^]*?)\n---\n([^]*)$/.exec(markdown.replaceAll('\r\n', '\n')) ?? [];
  if (head === undefined) throw new Error('it is not a documentation page');

  const { description = '', links } = frontMatter.parse(parseYaml(head));
  const sections = sectionsOf(body);
  function codeIn(chapter: string): string[] {
    return sections
      .filter((section) => section.chapter === chapter)
      .flatMap(({ code }) => code.map(({ text }) => text));
  }

  const commands = codeIn('Installation');
  return {
    description,
    apiReference: links?.api ?? links?.doc ?? '',
    installation: commands.find((command) => command.includes('shadcn')) ?? commands[0] ?? '',
    usage: codeIn('Usage').join('\n\n'),
    props: sections.flatMap(propsOf),
    examples: sections
      .filter(({ chapter }) => !NOT_EXAMPLES.test(chapter))
      .map(({ title, prose, code }) => ({
        title,
        description: prose.find((line) => /^[\w`*[]/.test(line)) ?? '',
        code: code
          .filter(({ language }) => /^[jt]sx$/.test(language))
          .map(({ text }) => text)
          .join('\n\n'),
      }))
      .filter(({ code }) => code !== ''),
  };
}
