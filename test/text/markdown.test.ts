import { expect, it } from 'vitest';
import { proseReader } from '../../server/src/text/prose';

it.each(['    ', '\t'])('code that is indented with %j straight after a table is no row', (indent) => {
  const { blocks } = proseReader('markdown').read(`|City|\n|-|\n|Oslo|\n${indent}Paris\n`);
  expect(blocks.map(({ text }) => text)).toEqual(['City', 'Oslo']);
});
