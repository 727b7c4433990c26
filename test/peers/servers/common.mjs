import { z } from 'zod';

export const port = Number(process.argv[2]);
export const think = {
  name: 'think',
  description: 'Write down reasoning.',
  parameters: z.object({ thought: z.string() }),
};

export function answer({ thought }) {
  return { content: [{ type: 'text', text: thought }] };
}
