import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { it } from 'vitest';
import { openAnnotator } from '../../server/src/app/factory';
import { packagePath } from '../../shared/src/package-root';
import { folderWith } from '../support/files';
import { expectMarked } from '../support/marked';

const fixture = (name: string) => readFileSync(packagePath('test/fixtures/model-format-1', name));

// Never make this fixture again: users' trained profiles must go on working.
it('opens a profile and weights of format 1', async () => {
  const folder = folderWith({
    'profile.json': fixture('profile.json'),
    'weights.bin': gunzipSync(fixture('weights.bin.gz')),
  });
  const annotator = await openAnnotator({ profile: join(folder, 'profile.json') });
  await expectMarked(annotator, 'On Monday ⟦Angela Merkel⟧ visited ⟦Siemens⟧ in ⟦Munich⟧ with ⟦Ottoline Varga→⟧.');
  await annotator.close();
});
