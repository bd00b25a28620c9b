#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../../../package.json';
import { messageOf } from '../../../shared/src/errors';
import { printable } from '../../../shared/src/printable';
import { defineAnnotate } from './annotate';
import { defineDictionary } from './dictionary';
import { defineEvaluate } from './evaluate';
import { defineIndex } from './index';
import { defineLsp } from './lsp';
import { defineServe } from './serve';
import { defineTrain } from './train';

// A command's file declares its options, and imports what does the work only when it runs, so that help is instant.
const COMMANDS = [defineAnnotate, defineEvaluate, defineServe, defineLsp, defineTrain, defineDictionary, defineIndex];

const program = new Command('adel')
  .description('Finds the names in Markdown and plain text, and links them to a knowledge base.')
  .version(version)
  .showHelpAfterError('Add --help for the usage.')
  .exitOverride();
for (const define of COMMANDS) define(program);

// The reader of a pipe, such as head, may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => (error.code === 'EPIPE' ? process.exit(0) : fail(error)));

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
    return;
  }
  console.error(process.env.ADEL_DEBUG ? error : `adel: ${printable(messageOf(error))}`);
  process.exitCode = 1;
}

program.parseAsync().catch(fail);
