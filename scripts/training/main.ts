// Trains server/data/models/default.bin. Usage: npm run make:model -- DATA REFERENCE_INDEX
import { writeFileSync } from 'node:fs';
import { trainModel } from '../../server/src/learning/training';
import { encodeModel } from '../../server/src/model/model';
import { packagePath } from '../../shared/src/package-root';
import { defaultPlan } from './plan';

async function main(data: string, reference: string): Promise<void> {
  const report = (stage: string, share: number): void =>
    void process.stderr.write(`\r${stage}: ${Math.round(share * 100)}%    `);
  const model = await trainModel({ ...(await defaultPlan(data, reference)), report });
  writeFileSync(packagePath('server/data/models/default.bin'), encodeModel(model));
}

void main(process.argv[2], process.argv[3]);
