/** Runs the tasks that share a key one at a time, in order of arrival. */
export class Turns {
  private readonly lastInLine = new Map<string, Promise<unknown>>();

  async take<Result>(key: string, task: () => Promise<Result>): Promise<Result> {
    const turn = (this.lastInLine.get(key) ?? Promise.resolve()).then(task, task);
    this.lastInLine.set(key, turn);
    try {
      return await turn;
    } finally {
      if (this.lastInLine.get(key) === turn) this.lastInLine.delete(key);
    }
  }
}
