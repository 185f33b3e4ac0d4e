/** What the studio's page and its worker say to each other. Each message to the worker gets one in return. */

export interface Start {
  interpreter: WebAssembly.Module;
  libraries: ArrayBuffer;
  code: ArrayBuffer;
}

export interface Ask {
  request: string;
  /** Folders to empty first. Without the project, Python forgets all that it knew of it. */
  clear: string[];
  /** Files to write, or to remove. */
  write: [path: string, content: string | Uint8Array | null][];
  /** See `wanting.ts`. */
  wanted?: string;
}

export interface Answer {
  reply: string;
  files: [path: string, content: Uint8Array][];
  /** Python's, in bytes. */
  memory: number;
}

export type FromWorker = Answer | { crash: string };
