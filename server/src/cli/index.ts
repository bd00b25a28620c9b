import type { Command } from 'commander';
import { defineIndexBuild } from './index-build';
import { defineIndexInfo, defineIndexList, defineIndexRemove } from './index-catalogue';

const COMMANDS = [defineIndexBuild, defineIndexList, defineIndexInfo, defineIndexRemove];

export function defineIndex(program: Command): void {
  const index = program.command('index').description('build and manage indexes');
  for (const define of COMMANDS) define(index);
}
