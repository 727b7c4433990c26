/** Python's normal form of a name. No registry compares names more loosely, so it also serves to match any spelling. */
export function normaliseName(name: string): string {
  return name.toLowerCase().replaceAll(/[-_.]+/g, '-');
}
