// The language server's entry point. It speaks over standard input and output.
import { setFlagsFromString } from 'node:v8';
import { createConnection } from 'vscode-languageserver/node';
import { limitCaches } from '../text/number-cache';
import { choices } from './features/choices';
import { codeActions } from './features/code-actions';
import { completion } from './features/completion';
import { entities } from './features/entities';
import { exporting } from './features/export';
import { glossary } from './features/glossary';
import { hover } from './features/hover';
import { indexes } from './features/indexes';
import { links } from './features/links';
import { marks } from './features/marks';
import { references } from './features/references';
import { search } from './features/search';
import { serve } from './server';

const FEATURES = [
  marks,
  hover,
  codeActions,
  completion,
  references,
  entities,
  search,
  links,
  choices,
  glossary,
  indexes,
  exporting,
];

// Every key leaves garbage, and V8 would let the heap grow to four times what is in use before collecting it.
setFlagsFromString('--heap-growing-percent=100');
// Half-typed names would fill the caches with what never comes again.
limitCaches(12);
serve(createConnection(process.stdin, process.stdout), FEATURES);
