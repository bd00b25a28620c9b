import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { packagePath } from '../../shared/src/package-root';

/** Fills a folder with the bundled suite, and a copy of the examples for it to work in. */
export function prepareSuite(folder: string) {
  const [suite, workspace] = [join(folder, 'runner/suite.js'), join(folder, 'my notes')];
  mkdirSync(join(folder, 'runner'));
  // A suite runs inside an extension under development. This empty one lets it test one that is installed.
  const manifest = { name: 'runner', publisher: 'adel', version: '0.0.0', engines: { vscode: '*' }, main: 'suite.js' };
  writeFileSync(join(folder, 'runner/package.json'), JSON.stringify(manifest));
  const entryPoints = [packagePath('test/editor/suite.ts')];
  buildSync({ entryPoints, outfile: suite, bundle: true, platform: 'node', external: ['vscode'] });
  cpSync(packagePath('examples'), workspace, { recursive: true });
  return { runner: join(folder, 'runner'), suite, workspace };
}
