import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { toolPath } from '../test/services/java-server';

/** The folder that holds some packages of conda-forge. They are installed on first use, and are no part of ADEL. */
export function fromCondaForge(name: string, ...packages: string[]): string {
  const home = toolPath(name);
  if (!existsSync(home)) execFileSync('micromamba', ['create', '-qy', '-p', home, '-c', 'conda-forge', ...packages]);
  return home;
}
