import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, extname, join, relative, resolve, sep } from 'node:path';
import { AdelError } from '../../../../shared/src/errors';
import { readerNamed } from '../../formats/readers';
import type { Format, Writer } from '../../formats/writer';
import { DraftFile } from '../draft-file';
import { type Input, STANDARD_INPUT } from './inputs';
import type { Output } from './output';
import { nameOf } from './pieces';
import type { Outcome, Part } from './work';

interface OpenFile {
  readonly input: Input;
  file?: DraftFile;
  hasErrors: boolean;
}

const BYTE_ORDER_MARK = Buffer.from('\ufeff');

/** Some file systems do not tell these apart. */
const folded = (path: string): string => path.normalize().toLowerCase();
const real = (path: string): string => (existsSync(path) ? realpathSync.native(path) : resolve(path));

function commonFolder(folders: readonly string[]): string {
  let common = folders[0];
  for (const folder of folders)
    while (relative(common, folder).split(sep)[0] === '..' && common !== dirname(common)) common = dirname(common);
  return common;
}

/** Each input's place in the output, without an extension. Of `a.md` and `a.txt`, both keep theirs. */
function stemsOf(inputs: readonly Input[], out: string): Map<Input, string> {
  const base = commonFolder(inputs.map(({ root }) => root));
  const places = inputs.map((input) => join(out, relative(base, nameOf(input))));
  const bare = places.map((place) => place.slice(0, place.length - extname(place).length));
  const counts = new Map<string, number>();
  for (const stem of bare) counts.set(folded(stem), (counts.get(folded(stem)) ?? 0) + 1);
  const owners = new Map<string, Input>();
  return new Map(
    inputs.map((input, i) => {
      const stem = counts.get(folded(bare[i])) === 1 ? bare[i] : places[i];
      const other = owners.get(folded(stem));
      if (other) throw new AdelError(`${nameOf(other)} and ${nameOf(input)} would be written to the same file.`);
      owners.set(folded(stem), input);
      return [input, stem];
    }),
  );
}

/** A file for each input, laid out as the inputs are. A corpus becomes a folder where each document needs a file. */
export class FolderOutput implements Output {
  readonly #format: Format;
  readonly #writer: Writer;
  readonly #stems: Map<Input, string>;
  /** The folders that hold an input. Their other files are the user's own too. */
  readonly #guarded: ReadonlySet<string>;
  #open: OpenFile | undefined;

  constructor(inputs: readonly Input[], out: string, format: Format, writer: Writer, mayOverwrite: boolean) {
    this.#format = format;
    this.#writer = writer;
    this.#stems = stemsOf(inputs, out);
    const paths = mayOverwrite ? [] : inputs.map(({ path }) => path);
    this.#guarded = new Set(paths.flatMap((path) => [real(dirname(path)), dirname(real(path))]));
    for (const input of inputs) if (!this.#isFolder(input)) this.#check(this.#stemOf(input) + format.extension);
  }

  folderOf(input: Input): string {
    return this.#isFolder(input) ? this.#stemOf(input) : dirname(this.#stemOf(input));
  }

  add(input: Input, { parts, errors }: Outcome): void {
    if (this.#format.isSingle) return parts.forEach((part) => this.#writeSingle(input, part));
    if (this.#open?.input !== input) this.finish();
    const open: OpenFile = (this.#open ??= { input, hasErrors: false });
    open.hasErrors ||= errors.length > 0;
    for (const { output } of parts) {
      if (output.length === 0 && open.hasErrors) continue;
      open.file ??= new DraftFile(this.#stemOf(input) + this.#format.extension).write(this.#writer.header ?? '');
      open.file.write(output);
    }
  }

  finish(): void {
    if (!this.#open?.file) return this.abandon();
    const { input, file, hasErrors } = this.#open;
    if (hasErrors && this.#replaces(input, this.#stemOf(input) + this.#format.extension))
      throw new AdelError(`${input.path} is left as it was, since its bad documents would be lost.`);
    file.write(this.#writer.footer ?? '').keep();
    this.#open = undefined;
  }

  abandon(): void {
    this.#open?.file?.discard();
    this.#open = undefined;
  }

  #writeSingle(input: Input, { output, name = '', text }: Part): void {
    const { extension, textExtension } = this.#format;
    const safeName = name.replace(/[^\p{L}\p{N}-]+/gu, '_').replace(/(?<=^.{50}).+/u, '');
    const stem = this.#isFolder(input) ? join(this.#stemOf(input), safeName) : this.#stemOf(input);
    const path = this.#check(stem + extension);
    const textPath = textExtension && stem + textExtension;
    // The text may be there already, as the input itself.
    if (textPath && !(existsSync(textPath) && readFileSync(textPath, 'utf8') === text))
      new DraftFile(this.#check(textPath)).write(text ?? '').keep();
    const old = this.#replaces(input, path) ? readFileSync(path) : undefined;
    const hasMark = old?.subarray(0, BYTE_ORDER_MARK.length).equals(BYTE_ORDER_MARK);
    const bytes = hasMark ? Buffer.concat([BYTE_ORDER_MARK, output]) : output;
    if (!old?.equals(bytes)) new DraftFile(path).write(bytes).keep();
  }

  #check(path: string): string {
    if (!existsSync(path) || !this.#guarded.has(dirname(real(path)))) return path;
    throw new AdelError(`${path} is an input, or stands beside one. Choose another --out, or add --overwrite.`);
  }

  #replaces({ path }: Input, outputPath: string): boolean {
    return path !== STANDARD_INPUT && existsSync(outputPath) && real(outputPath) === real(path);
  }

  #isFolder({ reader }: Input): boolean {
    return Boolean(this.#format.isSingle && readerNamed(reader).isCorpus);
  }

  #stemOf(input: Input): string {
    return this.#stems.get(input) as string;
  }
}
