import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';
import { packagePath } from '../shared/src/package-root';

interface Manifest {
  name: string;
  version: string;
  license?: string;
  author?: string | { name: string };
}

const HEADING = `ADEL's bundles hold code from the packages below, each under its own licence.
NOTICE.md credits the data.`;

function noticeOf(folder: string): string {
  const read = (name: string): string => readFileSync(join(folder, name), 'utf8').trim();
  const { name, version, license = 'see below', author } = JSON.parse(read('package.json')) as Manifest;
  const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|copying|notice|third-?party)/i.test(file));
  const holder = (typeof author === 'object' ? author.name : author) ?? 'its authors';
  const texts = files.length > 0 ? files.sort().map(read) : [`By ${holder}. The package has no licence file.`];
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** The licences of all the packages that went into some bundles. */
export function thirdPartyNotices(bundles: readonly Metafile[]): string {
  const inputs = bundles.flatMap(({ inputs }) => Object.keys(inputs)).filter((path) => !path.startsWith('('));
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const notices = new Set([...folders].map((folder) => noticeOf(packagePath(folder))));
  return `${[HEADING, ...[...notices].sort()].join(`\n\n${'='.repeat(80)}\n\n`)}\n`;
}
