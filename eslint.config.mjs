import js from '@eslint/js';
import typescript from 'typescript-eslint';

const CORE = ['text', 'knowledge', 'model'];
const EDGES = ['lsp', 'cli', 'http'];

/** The folders of server/src, each with those that it may import. docs/architecture.md says why. */
const LAYERS = {
  text: [],
  knowledge: ['text'],
  model: ['text'],
  extract: CORE,
  link: CORE,
  pipeline: [...CORE, 'extract', 'link'],
  stores: ['text', 'knowledge'],
  indexing: ['text', 'knowledge', 'stores'],
  formats: ['text', 'knowledge'],
  learning: [...CORE, 'extract', 'link', 'pipeline'],
  app: [...CORE, 'extract', 'link', 'pipeline', 'stores', 'indexing', 'formats', 'learning'],
  ...Object.fromEntries(EDGES.map((edge) => [edge, ['app', 'formats', 'text']])),
};
const WITHOUT_IO = [...CORE, 'extract', 'link', 'pipeline', 'learning'];

const forbid = (files, patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });

const boundaries = Object.entries(LAYERS).map(([layer, allowed]) => {
  const others = Object.keys(LAYERS).filter((other) => other !== layer && !allowed.includes(other));
  return forbid(
    [`server/src/${layer}/**`],
    [
      {
        regex: `^(\\.\\./)+(${others.join('|')}|client)/`,
        message: `${layer} may import only: ${[...allowed, 'shared'].join(', ')}.`,
      },
      { regex: '^vscode$', message: 'Only the client imports vscode.' },
      ...(WITHOUT_IO.includes(layer) ? [{ regex: '^node:', message: 'The core does no I/O.' }] : []),
    ],
  );
});

export default typescript.config(
  { ignores: ['dist', '.cache', '.vscode-test', 'test/fixtures'] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    files: ['{client,server,shared,scripts,bench}/**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      // Stores and linkers share asynchronous interfaces, whether or not they wait.
      '@typescript-eslint/require-await': 'off',
      // Enums are stored and packed as plain numbers.
      '@typescript-eslint/no-unsafe-enum-comparison': 'off',
    },
  },
  ...boundaries,
  forbid(['client/**'], [{ regex: '/server/', message: 'The client may import only shared.' }]),
  forbid(['shared/**'], [{ regex: '/(server|client)/|^vscode$', message: 'shared imports nothing of ours.' }]),
);
