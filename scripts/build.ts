// Bundles the extension, the language server, the command line and the library into dist.
import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { build, type BuildOptions } from 'esbuild';
import * as z from 'zod';
import { choicesSchema } from '../server/src/app/choices-file';
import { packagePath } from '../shared/src/package-root';
import { thirdPartyNotices } from './notices';

const common = {
  absWorkingDir: packagePath(),
  bundle: true,
  platform: 'node',
  target: 'node20',
  outdir: 'dist',
  minifyWhitespace: true,
  logLevel: 'warning',
  metafile: true,
} satisfies BuildOptions;

// The libraries that are CommonJS expect these two, which a module does not have.
const COMMON_JS = `import { createRequire as __createRequire } from 'node:module';
import { fileURLToPath as __fileURLToPath } from 'node:url';
const require = __createRequire(import.meta.url), __dirname = __fileURLToPath(new URL('.', import.meta.url));`;

async function main(): Promise<void> {
  for (const name of existsSync(packagePath('dist')) ? readdirSync(packagePath('dist')) : []) {
    if (/\.m?js$/.test(name)) rmSync(packagePath('dist', name));
  }
  // Split into chunks, so that a command loads only what it uses.
  const modules = await build({
    ...common,
    format: 'esm',
    splitting: true,
    outExtension: { '.js': '.mjs' },
    mainFields: ['module', 'main'],
    banner: { js: COMMON_JS },
    entryPoints: {
      cli: 'server/src/cli/main.ts',
      server: 'server/src/lsp/main.ts',
      'build-process': 'server/src/lsp/build-process.ts',
      library: 'server/src/app/library.ts',
      'batch-worker': 'server/src/app/batch/worker.ts',
      'http-worker': 'server/src/http/worker.ts',
      'bzip2-worker': 'server/src/indexing/sources/bzip2-worker.ts',
    },
  });
  const extension = await build({ ...common, entryPoints: ['client/src/extension.ts'], external: ['vscode'] });
  writeFileSync(packagePath('dist/THIRD-PARTY-NOTICES.txt'), thirdPartyNotices([modules.metafile, extension.metafile]));
  writeFileSync(
    packagePath('dist/choices.schema.json'),
    JSON.stringify(z.toJSONSchema(choicesSchema, { target: 'draft-7' })),
  );
}

void main();
