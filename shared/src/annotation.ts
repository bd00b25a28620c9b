export type Language = 'markdown' | 'plaintext';

/** UTF-16 offsets into the text as given, end excluded. */
export interface Span {
  start: number;
  end: number;
}

export interface Document {
  id?: string;
  text: string;
  /** Plain text unless it says otherwise. */
  language?: Language;
}

/** An entity as a user sees it. */
export interface EntitySummary {
  uri: string;
  label: string;
  description?: string;
}

export interface RankedEntity extends EntitySummary {
  score: number;
}

/** The most `candidates` that a mention can be asked for. */
export const MOST_CANDIDATES = 30;

export interface EntityMention extends Span {
  text: string;
  kind: 'entity';
  /** Person, Place, Organisation, Work, Event or Other, unless the profile has its own types. */
  type: string;
  /** Classes such as `dbo:City`, with their ancestors. */
  types: string[];
  /** Null when the thing named is not in the knowledge base. */
  uri: string | null;
  label?: string;
  confidence?: number;
  description?: string;
  /** The same thing in other knowledge bases. */
  sameAs?: string[];
  /** The id that the unlinked mentions of one thing share. */
  nil?: string;
  candidates?: RankedEntity[];
  /** Why this entity won, or why none did, in plain words. */
  reasons?: string[];
}

export interface ValueMention extends Span {
  text: string;
  kind: 'date' | 'number';
  /** ISO 8601 for a date. */
  value: string | number;
}

export type Mention = EntityMention | ValueMention;

export interface AnnotatedDocument extends Document {
  mentions: Mention[];
}

/** A user's ruling on a name. It ignores accents, but one on "Turkey" leaves "turkey" alone. */
export type Choice =
  | { name: string; action: 'link'; uri: string; label: string }
  | { name: string; action: 'nil' }
  | { name: string; action: 'ignore' };
