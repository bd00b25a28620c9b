// A real VS Code workbench with the packaged extension: code-server, driven through Chromium.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { name, version } from '../../package.json';
import { packagePath } from '../../shared/src/package-root';

/** Where .ci/editor installs a program. */
export function toolFolder(tool: string): string {
  return join(process.env.ADEL_TOOLS ?? join(homedir(), '.cache/adel-tools'), tool, 'bin');
}

const QUIET = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'chat.disableAIFeatures': true,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'json.schemaDownload.enable': false,
  'remote.autoForwardPorts': false,
  'security.workspace.trust.banner': 'never',
  'security.workspace.trust.startupPrompt': 'never',
};

export interface Workbench {
  readonly page: Page;
  /** Holds its settings, extensions and indexes. */
  readonly home: string;
  /** Opens a folder. The payload holds the workbench's own start-up options, and its values are paths. */
  open(folder: string, payload?: Record<string, string>): Promise<void>;
  close(): Promise<void>;
}

/** With `askTrust`, folders start as untrusted. */
export async function startWorkbench({ settings = {}, askTrust = false } = {}): Promise<Workbench> {
  // Its launcher splits arguments at spaces.
  const home = mkdtempSync(join(tmpdir(), 'adel-workbench-'));
  mkdirSync(join(home, 'data/User'), { recursive: true });
  writeFileSync(join(home, 'data/User/settings.json'), JSON.stringify({ ...QUIET, ...settings }));
  // It runs the first `node` on the path, and needs its own. It gets no gallery, so that it stays off the network.
  const PATH = toolFolder('code-server') + delimiter + process.env.PATH;
  const env = { ...process.env, PATH, HOME: home, ADEL_HOME: join(home, 'my indexes'), EXTENSIONS_GALLERY: '{}' };
  const folders = ['--user-data-dir', join(home, 'data'), '--extensions-dir', join(home, 'extensions')];
  execFileSync('code-server', [...folders, '--install-extension', packagePath(`${name}-${version}.vsix`)], { env });

  const options = ['--auth=none', '--bind-addr=127.0.0.1:0', '--disable-telemetry', '--disable-update-check'];
  if (!askTrust) options.push('--disable-workspace-trust');
  const server = spawn('code-server', [...folders, ...options], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const stop = () => process.kill(-server.pid!, 'SIGKILL');
  process.once('exit', stop);
  const host = await new Promise<string>((resolve, reject) => {
    server.once('exit', () => reject(new Error('code-server did not start.')));
    server.stdout.on('data', (line) => /listening on http:\/\/([\d.:]+)/.exec(String(line))?.slice(1).forEach(resolve));
  });
  const browser = await chromium.launch({
    executablePath: '/usr/bin/chromium',
    args: ['--disable-background-networking', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  const page = await browser.newPage({
    viewport: { width: 1100, height: 620 },
    deviceScaleFactor: 1.5,
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  page.setDefaultTimeout(60_000);
  return {
    page,
    home,
    async open(folder, payload = {}) {
      const entries = Object.entries(payload).map(([key, path]) => [key, `vscode-remote://${host}${encodeURI(path)}`]);
      const query = `folder=${encodeURIComponent(folder)}&payload=${encodeURIComponent(JSON.stringify(entries))}`;
      await page.goto(`http://${host}/?${query}`);
    },
    async close() {
      await browser.close();
      process.off('exit', stop);
      stop();
      await once(server, 'exit');
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
