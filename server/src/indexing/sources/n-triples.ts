/** A statement whose object is an IRI, or a literal when it has a `language` (empty if it is not tagged). */
export interface Triple {
  subject: string;
  predicate: string;
  object: string;
  language?: string;
}

// N3's parser stops at the first bad line, and real dumps have some, so lines are read one by one here.
const NODE = String.raw`<([^>]*)>|(_:[^\s<#]+)`;
const HEAD = new RegExp(String.raw`^\s*(?:${NODE})\s*<([^>]*)>\s*`);
const END = String.raw`(?:\s*<[^>]*>|\s+_:[^\s<#]+)?\s*\.\s*(?:#|$)`;
const NODE_TAIL = new RegExp(`(?:${NODE})${END}`, 'y');
const LITERAL_TAIL = new RegExp(String.raw`"(?:@([a-zA-Z0-9-]+)|\^\^<[^>]*>)?${END}`, 'y');
const ESCAPES: Record<string, string> = { t: '\t', b: '\b', n: '\n', r: '\r', f: '\f', '"': '"', "'": "'", '\\': '\\' };

function unescape(text: string): string {
  if (!text.includes('\\')) return text;
  return text.replace(
    /\\(?:u([0-9a-fA-F]{4})|U(00(?:0[0-9a-fA-F]|10)[0-9a-fA-F]{4})|(.?))/g,
    (escape, short?: string, long?: string, letter?: string) => {
      if (letter === undefined) return String.fromCodePoint(parseInt(short ?? long ?? '', 16));
      if (letter in ESCAPES) return ESCAPES[letter];
      throw new SyntaxError(`it has a broken escape, ${escape}`);
    },
  );
}

function closingQuote(line: string, open: number): number {
  for (let at = line.indexOf('"', open + 1); at >= 0; at = line.indexOf('"', at + 1)) {
    let slashes = 0;
    while (line[at - 1 - slashes] === '\\') slashes++;
    if (slashes % 2 === 0) return at;
  }
  return line.length;
}

/** Reads one line of N-Triples or N-Quads. Returns nothing for a comment, and throws a `SyntaxError` for a bad line. */
export function parseTriple(line: string): Triple | undefined {
  const head = HEAD.exec(line);
  if (!head) {
    if (/^\s*(?:#|$)/.test(line)) return undefined;
    throw new SyntaxError('it is not an N-Triples statement');
  }
  const at = head[0].length;
  const isLiteral = line[at] === '"';
  const pattern = isLiteral ? LITERAL_TAIL : NODE_TAIL;
  const close = (pattern.lastIndex = isLiteral ? closingQuote(line, at) : at);
  const tail = pattern.exec(line);
  if (!tail) throw new SyntaxError('its object is malformed or the final dot is missing');
  return {
    subject: unescape(head[1] ?? head[2]),
    predicate: head[3],
    object: unescape(isLiteral ? line.slice(at + 1, close) : (tail[1] ?? tail[2])),
    language: isLiteral ? (tail[1] ?? '') : undefined,
  };
}
