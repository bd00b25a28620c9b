import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { isJunk, shadowedTitles } from '../../scripts/starter/junk';
import { isSpelling } from '../../scripts/starter/spellings';
import { splitTitle } from '../../server/src/knowledge/entity';
import { Lexicon } from '../../server/src/model/lexicon';
import { wordsOf } from '../../server/src/text/tokens';
import { packagePath } from '../../shared/src/package-root';

const lexicon = new Lexicon(readFileSync(packagePath('server/data/models/lexicon.bin')), 'the lexicon');
const nameOf = (title: string) => wordsOf(splitTitle(title).name);
const junk = (title: string, strings = [title]) => isJunk(title, nameOf(title), strings, lexicon);

describe('the titles of the tail', () => {
  it.each(['List of rivers', '1984', '1990s in music', 'Category:Rivers', 'Smith (surname)', 'Water', 'Photo.jpg'])(
    'leave out %s',
    (title) => expect(junk(title)).toBe(true),
  );

  it.each(['Oslo', 'Mercury (planet)', 'Battle of Hastings', 'Ada Lovelace'])('keep %s', (title) =>
    expect(junk(title)).toBe(false),
  );

  it('leave out a project page that has lost its namespace', () => {
    expect(junk('Sandbox Rules')).toBe(false);
    expect(junk('Sandbox Rules', ['WP:SAND', 'Sandbox Rules'])).toBe(true);
  });

  it('leave out a bare name that its namesakes outweigh', () => {
    const counts = { Avon: 5, 'Avon (river)': 40, 'Avon (county)': 9, 'Avon (ship)': 4, Oslo: 90, 'Oslo (play)': 4 };
    const rows = Object.entries(counts).map(([title, strings]) => ({ title, strings, names: [] }));
    expect([...shadowedTitles(rows)]).toEqual(['Avon']);
  });
});

describe('the other names of the tail', () => {
  it.each([
    ['Lovelace', 'Ada Lovelace', true],
    ['NOAA', 'National Oceanic and Atmospheric Administration', true],
    ['National Oceanic and', 'National Oceanic and Atmospheric Administration', false],
    ['John', 'John Dowland', false],
    ['Crooked Dowland', 'John Dowland', false],
    ['click here', 'John Dowland', false],
    ['http://example.org/Dowland', 'John Dowland', false],
  ])('judge %s for %s', (string, title, kept) => expect(isSpelling(string, title, nameOf(title), lexicon)).toBe(kept));
});
