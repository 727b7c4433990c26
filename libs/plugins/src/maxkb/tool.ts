import { defineTool, type Tool, type ToolContext, z } from '@devtools/plugin-sdk';
import { MaxkbApi, type MaxkbContext, type Question, TIME_LIMIT_MS } from './api.ts';
import { Refusal } from './replies.ts';

/** MaxKB drops a chat's state after as long. */
const CHAT_SECONDS = 30 * 60;

export function maxkbTool(plugin: MaxkbContext): Tool {
  const { store, env } = plugin;
  const api = new MaxkbApi(plugin);
  const sharedChat = env.MAXKB_CHAT_ID?.trim();

  async function askIn(chat: string, question: Question, context: ToolContext): Promise<string> {
    if (!sharedChat) await store.set(context.caller.id, chat, CHAT_SECONDS);
    return api.ask(chat, question, context);
  }

  return defineTool({
    name: 'maxkb',
    title: 'Ask MaxKB',
    description: "Ask the organisation's MaxKB knowledge base. Later questions continue the same chat.",
    input: z.object({
      message: z.string().trim().min(1).max(100_000),
      re_chat: z.boolean().default(false).describe('Open a new chat.'),
      stream: z.boolean().default(true).describe('Report progress while it answers.'),
    }),
    annotations: { readOnlyHint: true },
    timeoutMs: TIME_LIMIT_MS,
    async run({ re_chat, ...question }, context) {
      const chat = re_chat ? undefined : sharedChat || (await store.get<string>(context.caller.id));
      try {
        if (chat) return await askIn(chat, question, context);
      } catch (error) {
        // A chat that MaxKB has forgotten has no code of its own, so a new one is worth a try.
        if (sharedChat || !(error instanceof Refusal)) throw error;
      }
      return askIn(await api.openChat(context.signal), question, context);
    },
  });
}
