import type { Command } from 'commander';
import { defineIndexAttach } from './index-attach';
import { defineIndexBuild } from './index-build';
import { defineIndexInfo, defineIndexList, defineIndexRemove } from './index-catalogue';
import { defineIndexDownload } from './index-download';
import { defineIndexOptimize } from './index-optimize';

const COMMANDS = [
  defineIndexBuild,
  defineIndexList,
  defineIndexInfo,
  defineIndexRemove,
  defineIndexAttach,
  defineIndexOptimize,
  defineIndexDownload,
];

export function defineIndex(program: Command): void {
  const index = program.command('index').description('build and manage indexes');
  for (const define of COMMANDS) define(index);
}
