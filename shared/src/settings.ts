/** The values of each setting that has a fixed set. The first is the default. */
export const SETTING_VALUES = {
  run: ['onType', 'onSave', 'manual'],
  diagnosticSeverity: ['hint', 'information', 'warning', 'error'],
  linkStyle: ['inline', 'reference'],
  linkTarget: ['dbpedia', 'wikipedia'],
} as const;

type Enumerated = { readonly [Key in keyof typeof SETTING_VALUES]: (typeof SETTING_VALUES)[Key][number] };

/** The `adel` section of an editor's settings. package.json describes each. */
export interface Settings extends Enumerated {
  readonly index: readonly string[];
  readonly profile: string;
  readonly excludePatterns: readonly string[];
  readonly showMarks: boolean;
  readonly markDatesAndNumbers: boolean;
}

/** What the extension adds to the section in an untrusted workspace: the user's own values, which need no check. */
export interface TrustSettings {
  readonly untrusted?: { readonly index?: readonly string[]; readonly profile?: string };
}

/** Fills in defaults. Any editor may send anything, so a value of the wrong kind counts as unset. */
export function readSettings(section: unknown): Settings {
  const given = (section ?? {}) as Partial<Record<keyof Settings, unknown>>;
  const list = (value: unknown): string[] =>
    [value].flat().filter((item): item is string => typeof item === 'string' && item !== '');
  const oneOf = <Key extends keyof Enumerated>(key: Key): Enumerated[Key] =>
    (SETTING_VALUES[key].find(
      (value) => value === list(given[key])[0] || value === list(given[key])[0]?.toLowerCase(),
    ) ?? SETTING_VALUES[key][0]) as Enumerated[Key];
  return {
    index: list(given.index).length > 0 ? list(given.index) : ['starter'],
    profile: list(given.profile)[0] ?? 'default',
    run: oneOf('run'),
    diagnosticSeverity: oneOf('diagnosticSeverity'),
    linkStyle: oneOf('linkStyle'),
    linkTarget: oneOf('linkTarget'),
    excludePatterns: list(given.excludePatterns),
    showMarks: given.showMarks !== false,
    markDatesAndNumbers: given.markDatesAndNumbers === true,
  };
}
