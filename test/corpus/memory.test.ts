import { readFileSync } from 'node:fs';
import { corpusPath, startPlatform } from '@devtools/testing';
import { expect, onTestFinished, test } from 'vitest';
import { memoryOf } from '../support/memory.ts';

interface Conversation {
  id: string;
  facts: { id: string; text: string }[];
  questions: { text: string; misspelt: string; evidence: string[] }[];
}

test('recall@10 on LoCoMo', { timeout: 600_000 }, async () => {
  const conversations: Conversation[] = JSON.parse(readFileSync(corpusPath('memory/recall.json'), 'utf8'));
  const platform = await startPlatform({ shape: 'stdio', env: { AUDIT_LOG: 'false' } });
  onTestFinished(() => platform.stop());
  const client = await platform.connect();

  const total = conversations.flatMap(({ questions }) => questions).length;
  const recall = { text: 0, misspelt: 0 };
  for (const { id, facts, questions } of conversations) {
    const memory = memoryOf(client, id);
    await memory.create(...facts.map((fact) => ({ name: fact.id, entityType: 'fact', observations: [fact.text] })));
    for (const question of questions) {
      for (const form of ['text', 'misspelt'] as const) {
        const found = await memory.find(question[form]);
        recall[form] +=
          question.evidence.filter((fact) => found.includes(fact)).length / question.evidence.length / total;
      }
    }
  }
  console.log(
    `recall@10 over ${total} questions: ${recall.text.toFixed(3)} clean, ${recall.misspelt.toFixed(3)} misspelt`,
  );
  expect(recall.text).toBeGreaterThanOrEqual(0.63);
  expect(recall.misspelt).toBeGreaterThanOrEqual(0.61);
});
