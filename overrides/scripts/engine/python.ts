/** One running Python in a worker, as the page sees it. It knows nothing of what the requests are. */

import { CoreError } from "./errors";
import { fetchLibrary, fetchParts, type Source, startWorker } from "./files";
import type { FromWorker, ToWorker } from "./messages";

export type OnProgress = (fraction: number) => void;

interface Waiter {
  resolve(answer: string): void;
  reject(error: unknown): void;
  onProgress?: OnProgress;
}

export class Python {
  private readonly worker: Worker;
  private readonly waiting: Waiter[] = [];
  private ended?: { reason: unknown };

  private constructor(private readonly from: Source) {
    this.worker = startWorker(from);
    this.worker.onmessage = ({ data }) => this.hear(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.crash(event.message ?? "its script could not be loaded");
    };
  }

  /** Start from the snapshot or, should this browser be unable to, from the beginning. */
  static start(): Promise<Python> {
    return new Python("snapshot").boot().catch(() => new Python("library").boot());
  }

  get alive(): boolean {
    return !this.ended;
  }

  async call<Reply>(message: { request: string } | { rules: Blob }, onProgress?: OnProgress): Promise<Reply> {
    const reply = JSON.parse(await this.send(message, onProgress));
    if (reply.error) throw new CoreError(reply.error);
    return reply.ok;
  }

  /** Ending the worker is the only way to interrupt Python. */
  end(reason?: unknown): void {
    this.ended ??= { reason };
    this.worker.terminate();
    for (const waiter of this.waiting.splice(0)) waiter.reject(reason);
  }

  private async boot(): Promise<this> {
    try {
      await this.send({ parts: await fetchParts(this.from) });
      return this;
    } catch (error) {
      this.end(error);
      throw error;
    }
  }

  private send(message: ToWorker, onProgress?: OnProgress): Promise<string> {
    if (this.ended) return Promise.reject(this.ended.reason);
    return new Promise((resolve, reject) => {
      this.worker.postMessage(message);
      this.waiting.push({ resolve, reject, onProgress });
    });
  }

  private hear(message: FromWorker): void {
    if ("answer" in message) this.waiting.shift()?.resolve(message.answer);
    else if ("progress" in message) this.waiting[0]?.onProgress?.(message.progress);
    else if ("needs" in message) void this.sendLibrary();
    else this.crash(message.crash);
  }

  private async sendLibrary(): Promise<void> {
    try {
      this.worker.postMessage({ library: await fetchLibrary() } satisfies ToWorker);
    } catch {
      const fix = "check the connection, and try again";
      this.end(new CoreError({ code: "engine", message: "part of the dice engine could not be loaded", fix }));
    }
  }

  private crash(details: string): void {
    console.error(details);
    const cause = details.trim().split("\n").at(-1);
    this.end(new CoreError({ code: "engine", message: `the dice engine stopped (${cause})`, fix: "try again" }));
  }
}
