import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A path inside the installed package, whether this code runs from a bundle or from its source. */
export function packagePath(...parts: string[]): string {
  let root = __dirname;
  while (!existsSync(join(root, 'package.json')) && root !== dirname(root)) root = dirname(root);
  return join(root, ...parts);
}
