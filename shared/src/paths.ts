import { isAbsolute, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** A `file:` URI as a relative URL from a folder, provided that the file is inside the workspace. */
export function wayToFile(uri: string, from: string, workspace: string): string | undefined {
  if (!uri.startsWith('file:')) return undefined;
  try {
    const path = fileURLToPath(uri);
    const steps = relative(from, path).split(sep);
    const way = steps.map((step) => step.replace(/[\s%#?:]/g, encodeURIComponent)).join('/') || '.';
    return isInside(workspace, path) ? way + new URL(uri).hash : undefined;
  } catch {
    // It names another host, or is no path at all.
    return undefined;
  }
}
