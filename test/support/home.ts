import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

// Each test file gets a home of its own, with a space in its path, and never sees the user's indexes.
const home = mkdtempSync(join(tmpdir(), 'adel home '));
process.env.ADEL_HOME = home;
afterAll(() => rmSync(home, { recursive: true, force: true }));
