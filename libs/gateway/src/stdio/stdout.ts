/** Returns the only way left to write to stdout. Whatever else tries, such as a plugin's `console.log`, goes to stderr. */
export function claimStdout(): (text: string, done?: () => void) => void {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  return (text, done) => write(text, done);
}
