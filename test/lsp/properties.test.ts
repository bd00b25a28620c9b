import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { useEditor } from '../support/lsp';
import { renderedWithoutLinks, tangledMarkdown } from '../support/markdown';

const RUNS = Number(process.env.ADEL_RUNS ?? 150);

describe.each(['inline', 'reference'])('in %s style', (linkStyle) => {
  const small = useEditor({ linkStyle });

  it('links keep the rendered text, and a second run changes nothing', async () => {
    let changed = 0;
    const property = fc.asyncProperty(
      tangledMarkdown(30),
      fc.constantFrom('all', 'first' as const),
      async (source, which) => {
        const tab = small.open(source);
        if (await tab.link(which)) changed++;
        expect(renderedWithoutLinks(tab.text)).toBe(renderedWithoutLinks(source));
        expect(await tab.link(which)).toBe(false);
        tab.notify('didClose');
      },
    );
    await fc.assert(property, { seed: 7, numRuns: RUNS });
    expect(changed).toBeGreaterThan(RUNS / 4);
  });
});

describe('after any edits', () => {
  const small = useEditor();
  const edit = fc.record({ at: fc.nat(), length: fc.nat(12), insert: tangledMarkdown(3), isAsked: fc.boolean() });

  it("the diagnostics and hovers equal a fresh run's", async () => {
    const property = fc.asyncProperty(tangledMarkdown(40), fc.array(edit, { maxLength: 8 }), async (source, edits) => {
      const tab = small.open(source);
      for (const { at, length, insert, isAsked } of edits) {
        tab.edit(tab.rangeOf(at % (tab.text.length + 1), length), insert);
        if (isAsked) await tab.hover(0);
      }
      await small.editor.request('adel/annotate', { uri: tab.uri });
      const fresh = small.open(tab.text);
      expect(await tab.diagnostics()).toEqual(await fresh.diagnostics());
      for (const { range } of await fresh.diagnostics())
        expect(await tab.ask('hover', 0, { position: range.end })).toEqual(
          await fresh.ask('hover', 0, { position: range.end }),
        );
      for (const open of [tab, fresh]) open.notify('didClose');
    });
    await fc.assert(property, { seed: 7, numRuns: RUNS });
  });
});
