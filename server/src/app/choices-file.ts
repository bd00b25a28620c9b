import * as z from 'zod';
import { parseJsonFile } from './json-file';

export const CHOICES_FORMAT_VERSION = 1;

const name = z.string().regex(/\S/, 'a name cannot be empty').describe('The name as it is written in the text.');
const document = z
  .string()
  .optional()
  .describe('The one document that the choice is for, as a path from the workspace. Without it, every document.');

export const choicesSchema = z.strictObject({
  $schema: z.string().optional(),
  formatVersion: z.int().min(1).max(CHOICES_FORMAT_VERSION, 'the file was made by a newer ADEL; update ADEL'),
  choices: z.array(
    z.discriminatedUnion('action', [
      z.strictObject({
        name,
        action: z.literal('link').describe('The name means the entity at "uri".'),
        uri: z.string().min(1).describe("The entity's URI, or its path from the workspace."),
        label: z.string().describe("The entity's name."),
        document,
      }),
      z.strictObject({
        name,
        action: z
          .enum(['nil', 'ignore'])
          .describe('nil: it is not in the knowledge base. ignore: it is not an entity.'),
        document,
      }),
    ]),
  ),
});

export function parseChoices(text: string, path: string): z.infer<typeof choicesSchema> {
  return parseJsonFile(text, path, choicesSchema);
}
