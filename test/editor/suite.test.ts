import { expect, it, onTestFinished } from 'vitest';
import { folderWith } from '../support/files';
import { startWorkbench } from './code-server';
import { prepareSuite } from './prepare';

it('the suite passes against the VSIX in code-server', async () => {
  const { runner, suite, workspace } = prepareSuite(folderWith());
  const { page, open, close } = await startWorkbench();
  onTestFinished(close);
  const log: string[] = [];
  await page.exposeFunction('codeAutomationLog', (_: string, args: unknown[]) => log.push(args.join(' ')));
  const status = await new Promise((resolve, reject) => {
    page
      .exposeFunction('codeAutomationExit', resolve)
      .then(() => open(workspace, { extensionDevelopmentPath: runner, extensionTestsPath: suite }))
      .catch(reject);
  });
  const passed = log.filter((line) => line.includes('passed: '));
  console.log(passed.join('\n'));
  expect(status, log.join('\n')).toBe(0);
  expect(passed).not.toEqual([]);
});
