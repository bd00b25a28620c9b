import { createHash } from 'node:crypto';
import { STYLE } from '../formats/html-writer';

const FORM_STYLE = `
h1 { margin: 0; font-size: 1.6rem; letter-spacing: 0.04em }
header p { margin: 0.2rem 0 1.2rem; color: var(--faint) }
textarea, input, button { font: inherit }
textarea, input[type=password] { box-sizing: border-box; padding: 0.5rem 0.7rem; border: 1px solid var(--line);
  border-radius: 0.4rem }
textarea { width: 100%; resize: vertical }
.row { display: flex; flex-wrap: wrap; gap: 0.6rem 1.2rem; align-items: center; margin: 0.6rem 0 1.5rem }
button { padding: 0.45rem 1.1rem; border: 0; border-radius: 0.4rem; color: white; background: #1f62c4; cursor: pointer }
button:disabled { opacity: 0.6 }
#error { color: #d63a3a }
#result h2 { display: none }
footer { margin-top: 3rem; font-size: 0.85rem; color: var(--faint) }
`;

// The marks are the HTML writer's, so the page and a saved file look alike.
const SCRIPT = `
const form = document.forms[0];
const { text, markdown, token, send } = form.elements;
const [error, result] = ['error', 'result'].map((id) => document.getElementById(id));
form.addEventListener('submit', async (event) => {
  event.preventDefault();
  if (send.disabled) return;
  send.disabled = true;
  error.textContent = '';
  result.replaceChildren();
  try {
    const headers = { 'content-type': markdown.checked ? 'text/markdown' : 'text/plain' };
    if (token.value) headers.authorization = 'Bearer ' + token.value.trim();
    const response = await fetch('v1/nerd?format=html', { method: 'POST', headers, body: text.value });
    if (response.status === 401) token.parentNode.hidden = false;
    if (response.status === 401) error.textContent = 'This service needs its token.';
    else if (!response.ok) error.textContent = (await response.json()).error;
    else result.append(new DOMParser().parseFromString(await response.text(), 'text/html').querySelector('article'));
  } catch {
    error.textContent = 'The service did not answer.';
  }
  send.disabled = false;
});
text.addEventListener('keydown', (event) => {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});
`;

const SAMPLE =
  'Ada Lovelace met Charles Babbage in London on 5 June 1833. Lovelace later wrote the first program for the ' +
  'Analytical Engine, and the Science Museum now shows a part of it.';

export const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="same-origin">
<title>ADEL</title>
<link rel="icon" href="data:,">
<style>${STYLE}${FORM_STYLE}</style>
<header><h1>ADEL</h1><p>Paste an English text to see its names marked and linked.</p></header>
<form method="post">
<textarea id="text" aria-label="Text" rows="7" required autofocus spellcheck="false">${SAMPLE}</textarea>
<div class="row">
<button id="send">Find names</button>
<label><input type="checkbox" id="markdown"> Read as Markdown</label>
<label hidden>Token <input type="password" id="token" autocomplete="off"></label>
</div>
</form>
<p id="error" role="alert"></p>
<main id="result" aria-live="polite"></main>
<footer>For programs: the <a href="openapi.json">OpenAPI document</a>.</footer>
<script>${SCRIPT}</script>
</html>
`;

export const PAGE_POLICY = [
  "default-src 'none'",
  `script-src 'sha256-${createHash('sha256').update(SCRIPT).digest('base64')}'`,
  "style-src 'unsafe-inline'",
  "connect-src 'self'",
  'img-src data:',
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');
