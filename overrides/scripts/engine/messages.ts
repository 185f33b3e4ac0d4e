/** What the page and the worker say to each other. */

/** The bytecode of every module. The snapshot holds those that a roll needs, so this can come later. */
export interface Library {
  standard: ArrayBuffer;
  core: ArrayBuffer;
}

export type Parts =
  "its own" | ({ interpreter: WebAssembly.Module } & ({ snapshot: ArrayBuffer } | { library: Library }));

export type ToWorker = { parts: Parts } | { rules: Blob } | { request: string } | { library: Library };

/** Each message to the worker, but for a `library` that it `needs`, gets one `answer` or `crash`, in order. */
export type FromWorker = { answer: string } | { crash: string } | { progress: number } | { needs: "library" };
