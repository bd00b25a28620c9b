// Downloads VS Code, and runs the suite in it against the built extension.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runTests } from '@vscode/test-electron';
import { packagePath } from '../../shared/src/package-root';
import { prepareSuite } from './prepare';

const folder = mkdtempSync(join(tmpdir(), 'adel-'));
const { runner, suite, workspace } = prepareSuite(folder);
void runTests({
  extensionDevelopmentPath: [packagePath(), runner],
  extensionTestsPath: suite,
  extensionTestsEnv: { ADEL_HOME: join(folder, 'home') },
  launchArgs: [workspace, '--disable-extensions', `--user-data-dir=${join(folder, 'data')}`],
}).finally(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
