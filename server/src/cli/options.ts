import { type Command, InvalidArgumentError, Option } from 'commander';
import { METHODS } from '../app/option-values';

export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function numberFrom(lowest: number, highest: number, isWhole: boolean): (text: string) => number {
  return (text) => {
    const value = Number(text.trim() || NaN);
    if (value >= lowest && value <= highest && (!isWhole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(`It must be a ${isWhole ? 'whole ' : ''}number from ${lowest} to ${highest}.`);
  };
}

export function withIndexAndProfile(command: Command): Command {
  return command
    .option(
      '--index <index>',
      'a name, an index folder or a small source file; repeatable (default: starter)',
      repeatable,
    )
    .option('--profile <profile>', 'default, oke1, oke2, oke3, or a profile file');
}

/** The options that every command that links shares. */
export function withLinkingOptions(command: Command): Command {
  return withIndexAndProfile(command)
    .addOption(new Option('--method <method>', 'the linking method').choices(METHODS))
    .option('--min-confidence <p>', 'leave a link that is less sure than this as NIL', numberFrom(0, 1, false));
}

export function withJobsOption(command: Command): Command {
  return command.option('--jobs <n>', 'the most threads to use (default: one for each core)', numberFrom(1, 256, true));
}
