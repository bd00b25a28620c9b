import { commands, type Disposable, type ExtensionContext, window } from 'vscode';
import { messageOf } from '../../shared/src/errors';
import type { Server } from './server';

/** Registers its commands and listeners, and returns them for disposal. */
export type Feature = (server: Server, context: ExtensionContext) => Disposable[];

export function showError(error: unknown): void {
  void window.showErrorMessage(`ADEL: ${messageOf(error)}`);
}

/** Registers a command whose failure is shown as one plain message. */
export function command<Arguments extends unknown[]>(id: string, run: (...args: Arguments) => unknown): Disposable {
  return commands.registerCommand(id, async (...args: Arguments) => {
    try {
      await run(...args);
    } catch (error) {
      showError(error);
    }
  });
}
