import type { CodeAction } from 'vscode-languageserver/node';
import type { Span } from '../../../../shared/src/annotation';
import type { Client } from '../client';
import type { PointedName } from '../names';
import type { Snapshot } from '../open-document';

export interface ActionRequest {
  readonly client: Client;
  readonly snapshot: Snapshot;
  readonly selection: Span;
  /** A mention, or if the user asked for actions, any words. */
  readonly pointed: PointedName | undefined;
  /** False when the editor asks only to decide whether to show a light bulb. */
  readonly isInvoked: boolean;
}

export type ActionSource = (request: ActionRequest) => CodeAction[] | Promise<CodeAction[]>;
