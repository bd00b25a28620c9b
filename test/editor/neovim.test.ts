import { execFileSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, it } from 'vitest';
import { packagePath } from '../../shared/src/package-root';
import { CLI, folderWith } from '../support/files';
import { toolFolder } from './code-server';

// Acts on "Lisbon" as a user would, and prints what Neovim then shows.
const SESSION = `
local function await(what, condition) assert(vim.wait(60000, condition), 'no ' .. what) end
local function line() return vim.api.nvim_get_current_line() end
local function act(title)
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return vim.startswith(action.title, title) end })
end
local function names()
  return vim.tbl_map(function(found) return line():sub(found.col + 1, found.end_col) end, vim.diagnostic.get(0))
end

local seen = {}
vim.cmd.edit('note.txt')
await('plain text marks', function() return #names() > 0 end)
seen.plain = names()

vim.cmd.edit('note.md')
await('marks', function() return #names() > 0 end)
seen.names = names()
vim.fn.search('Lisbon')
vim.cmd.normal('K')
await('hover', function() return vim.b.lsp_floating_preview ~= nil end)
seen.hover = vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview), 0, 1, false)[1]
act('Link “')
await('link', function() return line():find('http') ~= nil end)
vim.fn.search('Dublin')
act('Not an entity (this workspace)')
await('choice', function() return vim.deep_equal(names(), { 'Lisbon' }) end)
seen.line = line()
io.stdout:write(vim.json.encode(seen))
`;

it("the docs' set-up works in Neovim", () => {
  const folder = folderWith({
    'init.lua': /```lua\n([^]*?)```/.exec(readFileSync(packagePath('docs/editor.md'), 'utf8'))![1],
    'session.lua': SESSION,
    'note.md': '🎻 We flew from Dublin to Lisbon.\n',
    'note.txt': 'Paris is in France.\n',
    '.adel/choices.json': '',
  });
  symlinkSync(CLI, join(folder, 'adel'));
  const env = { ...process.env, HOME: folder, PATH: folder + delimiter + process.env.PATH };
  const output = execFileSync(
    join(toolFolder('nvim'), 'nvim'),
    ['--headless', '-n', '-u', 'init.lua', '-l', 'session.lua'],
    {
      cwd: folder,
      env,
      encoding: 'utf8',
    },
  );
  expect(JSON.parse(output)).toEqual({
    plain: ['Paris', 'France'],
    names: ['Dublin', 'Lisbon'],
    hover: expect.stringContaining('**Lisbon**'),
    line: '🎻 We flew from Dublin to [Lisbon](https://en.wikipedia.org/wiki/Lisbon).',
  });
  expect(readFileSync(join(folder, '.adel/choices.json'), 'utf8')).toContain('Dublin');
});
