// Packs the built extension as one VSIX for every platform.
import { rmSync, statSync } from 'node:fs';
import { createVSIX, listFiles, PackageManager } from '@vscode/vsce';
import { name, version } from '../package.json';
import { packagePath } from '../shared/src/package-root';

const LARGEST = 50_000_000;

async function main(): Promise<void> {
  const [cwd, file] = [packagePath(), packagePath(`${name}-${version}.vsix`)];
  const native = (await listFiles({ cwd, packageManager: PackageManager.None })).find((path) => path.endsWith('.node'));
  if (native) throw new Error(`${native} is native code, so one VSIX would not serve every platform.`);
  await createVSIX({
    cwd,
    packagePath: file,
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
  if (statSync(file).size <= LARGEST) return;
  rmSync(file);
  throw new Error(`The VSIX is larger than ${LARGEST / 1e6} MB.`);
}

void main();
