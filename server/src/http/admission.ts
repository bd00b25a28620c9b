import { EventEmitter, once } from 'node:events';
import type { FastifyReply } from 'fastify';
import { Refusal } from './call';

/** Calls back once, when the answer is sent or the client has left. */
export function whenOver({ raw, request }: FastifyReply, callback: () => void): void {
  // An answer that waits behind another on its connection hears nothing when that closes.
  const socket = request.raw.socket.setMaxListeners(0);
  let isOver = false;
  const end = (): void => {
    socket.off('close', end);
    if (!isOver) callback();
    isOver = true;
  };
  raw.on('close', end);
  socket.on('close', end);
}

/** Counts the requests in hand, from their headers to the end of their answers. */
export class Admission {
  readonly #most: number;
  readonly #events = new EventEmitter();
  #inHand = 0;
  #isClosed = false;

  constructor(most: number) {
    this.#most = most;
  }

  get isClosed(): boolean {
    return this.#isClosed;
  }

  /** Refuses before the body is held, so that overload costs no memory. */
  admit(reply: FastifyReply): void {
    if (this.#isClosed || this.#inHand >= this.#most) {
      reply.header('retry-after', '1');
      throw new Refusal(`The service is ${this.#isClosed ? 'shutting down' : 'busy'}. Try again shortly.`, 503);
    }
    this.#inHand++;
    whenOver(reply, () => {
      if (--this.#inHand === 0) this.#events.emit('idle');
    });
  }

  /** Admits no more, and waits for those in hand. */
  async close(): Promise<void> {
    this.#isClosed = true;
    if (this.#inHand > 0) await once(this.#events, 'idle');
  }
}
