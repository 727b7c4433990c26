/** One line of `doctor` and `/status`. */
export interface Check {
  name: string;
  ok: boolean;
  remedy?: string;
}
