// Checks the starter's tables. Usage: npm run check:starter [-- [--fix] [FOLDER]]
import { parseArgs } from 'node:util';
import { repair } from './repair';
import { problemsOf } from './rules';
import { readTables, STARTER_FOLDER, writeCore, writeFormerTitles } from './tables';

function check(): string[] {
  const { values, positionals } = parseArgs({ options: { fix: { type: 'boolean' } }, allowPositionals: true });
  const [folder = STARTER_FOLDER] = positionals;
  let tables = readTables(folder);
  if (values.fix) {
    const { core, former } = repair(tables);
    writeCore(core, folder);
    writeFormerTitles(former, folder);
    tables = readTables(folder);
  }
  console.log(`${tables.core.length} core rows, ${tables.tail.length} tail rows, ${tables.former.size} former titles`);
  return problemsOf(tables);
}

function fail(problems: readonly string[]): void {
  for (const problem of problems) console.error(problem);
  if (problems.length > 0) process.exitCode = 1;
}

try {
  fail(check());
} catch (error) {
  fail([(error as Error).message]);
}
