import { type Diagnostic, DiagnosticSeverity, MessageType } from 'vscode-languageserver/node';
import type { Mention } from '../../../../shared/src/annotation';
import { messageOf } from '../../../../shared/src/errors';
import {
  type DocumentStatus,
  MARK_TYPES,
  type MarkGroup,
  type MarkType,
  type Requests,
} from '../../../../shared/src/messages';
import { hasUnlinked } from '../../formats/markdown-links/link';
import { isEntity, keyOf, nameAt, oneLine, pageOf, stateOf } from '../mentions';
import { type OpenDocument, type Snapshot, TooLongError } from '../open-document';
import { rangeOf } from '../positions';
import type { Feature, Server } from '../server';
import { fileName } from '../workspace';

/** How long typing must pause before the marks are renewed, so that half a word gets none. */
const PAUSE = 350;
const MOST_MARKS = 30_000;

const SEVERITIES = {
  hint: DiagnosticSeverity.Hint,
  information: DiagnosticSeverity.Information,
  warning: DiagnosticSeverity.Warning,
  error: DiagnosticSeverity.Error,
};

/** The colours of the types that the built-in profiles add. */
const LIKE: Record<string, MarkType> = { MusicArtist: 'Person', SignalGroup: 'Work', MusicalWork: 'Work' };

type Wording = Pick<Diagnostic, 'message' | 'code' | 'codeDescription'>;

function wordingOf(mention: Mention, { analysis, setup }: Snapshot): Wording {
  if (!isEntity(mention)) return { message: `${mention.value} (${mention.kind})` };
  const { uri, type, label = '' } = mention;
  if (uri === null) return { message: `${nameAt(analysis, mention)} (${type}, no link)` };
  const page = pageOf(uri, setup);
  const message = `${oneLine(label)} (${type}${stateOf(mention) === 'doubtful' ? ', doubtful' : ''})`;
  return { message, code: page?.site, codeDescription: page && { href: page.address } };
}

function diagnosticsOf(snapshot: Snapshot, mentions: readonly Mention[]): Diagnostic[] {
  const severity = SEVERITIES[snapshot.setup.settings.diagnosticSeverity];
  return mentions.map((mention): Diagnostic => {
    // Spreading the wording would take several times as long.
    const { message, code, codeDescription } = wordingOf(mention, snapshot);
    return { range: rangeOf(snapshot.text, mention), severity, source: 'adel', message, code, codeDescription };
  });
}

function groupsOf(mentions: readonly Mention[], diagnostics: readonly Diagnostic[]): MarkGroup[] {
  const groups = new Map<string, MarkGroup>();
  mentions.forEach((mention, i) => {
    const own = isEntity(mention) ? mention.type : '';
    const type = MARK_TYPES.find((known) => known === own || known === LIKE[own]) ?? 'Other';
    const state = isEntity(mention) ? stateOf(mention) : 'nil';
    const group = groups.get(type + state) ?? { type, state, ranges: [] };
    const { start, end } = diagnostics[i].range;
    group.ranges.push(start.line, start.character, end.line, end.character);
    groups.set(type + state, group);
  });
  return [...groups.values()];
}

/** Publishes one document's diagnostics, marks and status. */
class Publisher {
  readonly #server: Server;
  readonly #document: OpenDocument;
  #timer?: NodeJS.Timeout;
  /** Counts edits and publications, so that a publication knows when it has been overtaken. */
  #turn = 0;
  /** Whether the marks for the last open, save or command have yet to go out. */
  #isOwed = true;
  #problems: readonly string[] = [];

  constructor(server: Server, document: OpenDocument) {
    this.#server = server;
    this.#document = document;
  }

  async edited(): Promise<void> {
    const turn = this.#stop();
    const { run } = (await this.#document.setup).settings;
    if (turn === this.#turn && (run === 'onType' || this.#isOwed))
      this.#timer = setTimeout(() => void this.publish(), PAUSE);
  }

  async saved(): Promise<void> {
    if ((await this.#document.setup).settings.run === 'onSave') await this.publish();
  }

  closed(): void {
    this.#stop();
    this.#send();
  }

  async publish(): Promise<void> {
    const turn = this.#stop();
    this.#isOwed = true;
    const document = this.#document;
    const { settings, isExcluded, problems } = await document.setup;
    const status = (state: DocumentStatus['state'], detail: string): void =>
      this.#server.client.notify('adel/status', { uri: document.text.uri, state, index: settings.index, detail });
    if (!(await document.isActive())) {
      this.#send();
      return status('off', isExcluded ? 'adel.excludePatterns leaves this document out.' : 'adel.run is "manual".');
    }
    const working = setTimeout(() => turn === this.#turn && status('working', 'Reading the document…'), 100);
    try {
      const snapshot = await document.snapshot();
      if (turn !== this.#turn) return;
      const { mentions } = snapshot.analysis;
      const shown = settings.showMarks ? mentions.filter((one) => isEntity(one) || settings.markDatesAndNumbers) : [];
      const cutOff = `Only the first ${MOST_MARKS.toLocaleString('en')} names of ${fileName(document.text.uri)} are marked. Hovers and links work on all.`;
      const notices = shown.length > MOST_MARKS ? [...problems, cutOff] : problems;
      this.#send(snapshot, shown.slice(0, MOST_MARKS));
      this.#report(notices, MessageType.Warning);
      status(
        notices.length > 0 ? 'limited' : 'ready',
        notices[0] ?? `Names found: ${mentions.filter(isEntity).length}.`,
      );
    } catch (error) {
      if (turn !== this.#turn) return;
      const isTooLong = error instanceof TooLongError;
      const message = isTooLong ? error.message : `${messageOf(error)} Check the adel.index and adel.profile settings.`;
      this.#send();
      this.#report([message], isTooLong ? MessageType.Warning : MessageType.Error);
      status(isTooLong ? 'limited' : 'error', message);
    } finally {
      clearTimeout(working);
    }
  }

  #stop(): number {
    clearTimeout(this.#timer);
    return ++this.#turn;
  }

  #send(snapshot?: Snapshot, mentions: readonly Mention[] = []): void {
    const { uri, version } = this.#document.text;
    const diagnostics = snapshot ? diagnosticsOf(snapshot, mentions) : [];
    this.#isOwed = false;
    this.#server.client.notify('adel/marks', { uri, version, groups: groupsOf(mentions, diagnostics) });
    void this.#server.connection.sendDiagnostics({ uri, version, diagnostics });
  }

  #report(problems: readonly string[], type: MessageType): void {
    for (const old of this.#problems) if (!problems.includes(old)) this.#server.client.forget(old);
    for (const problem of problems) this.#server.client.report(problem, type);
    this.#problems = problems;
  }
}

export const marks: Feature = (server) => {
  const { client, documents } = server;
  const publishers = new WeakMap<OpenDocument, Publisher>();
  const publisherOf = (document: OpenDocument): Publisher => {
    const publisher = publishers.get(document) ?? new Publisher(server, document);
    publishers.set(document, publisher);
    return publisher;
  };
  documents.on('open', (document) => void publisherOf(document).publish());
  documents.on('setup', (document) => void publisherOf(document).publish());
  documents.on('edit', (document) => void publisherOf(document).edited());
  documents.on('save', (document) => void publisherOf(document).saved());
  documents.on('close', (document) => publisherOf(document).closed());

  const annotate = async ({ uri }: { uri: string }): Promise<Requests['adel/annotate']['result']> => {
    const document = documents.get(uri);
    document.isRequested = true;
    document.invalidate();
    await publisherOf(document).publish();
    const { analysis, language, setup } = await document.snapshot();
    const found = analysis.mentions.filter(isEntity);
    const canLink = language === 'markdown' && hasUnlinked(analysis, 'first', setup.linkOptions);
    return { entities: new Set(found.map(keyOf)).size, mentions: found.length, canLink };
  };
  client.onRequest('adel/annotate', annotate);
  client.onCommand('adel.action.annotate', annotate);
};
