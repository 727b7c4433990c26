/** A colon before a port is not a scheme's: `example.com:8080/docs`. */
const SCHEME = /^[a-z][a-z0-9+.-]*:(?!\d+(?:[/?#]|$))/i;

/** Reads a URL as people and models write one, and splits off its fragment. Without a scheme, https is assumed. */
export function parseAddress(written: string): { url: string; fragment: string } {
  const bare = written.trim().replace(/^<(.*)>$/, '$1');
  const [address = '', ...rest] = bare.split('#');
  // What follows `:~:` tells a browser what to highlight, and names no section.
  const [fragment = ''] = rest.join('#').split(':~:');
  return { url: SCHEME.test(address) ? address : `https://${address.replace(/^\/\//, '')}`, fragment };
}
