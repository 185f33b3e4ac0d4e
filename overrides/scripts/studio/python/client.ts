/** The page's way to the studio's Python. The page owns the files, so a worker that dies is simply replaced. */

import { Watched } from "../../common/watched";
import type { StudioReplies, StudioRequests } from "../../core";
import { compileInterpreter, engineAddress } from "../../engine/files";
import { fetchFile, siteWorker } from "../../site";
import type { Content, Files } from "../keeping/content";
import type { Answer, Ask, FromWorker, Start } from "./messages";
import { wantedUntil } from "./wanting";

export type Do = keyof StudioRequests;
export type Request<One extends Do = Do> = { [Each in One]: { do: Each } & StudioRequests[Each] }[One];

export interface Reply<One extends Do> {
  reply: StudioReplies[One];
  files: Map<string, Uint8Array>;
  /** The project's files as Python saw them. */
  from: Files;
}

/** Python understood, and says no. */
export class Refusal extends Error {
  constructor(readonly problems: string[]) {
    super(problems.join("\n"));
  }
}

// Importing the largest book that is allowed takes a slow tablet some minutes.
const PATIENCE_MS = 300_000;

const address = (name: string) => engineAddress(`assets/studio/${name}`);
const fetchBytes = async (name: string) => (await fetchFile(address(name))).arrayBuffer();

class Python extends Watched {
  state: "starting" | "ready" | "failed" = "starting";
  cause = "";
  memory = 0;
  /** Whose files the requests are about. */
  project: { readonly files: Files } | undefined;

  #worker: Promise<Worker> | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #checking: AbortController | undefined;
  #held: { project: unknown; files: Files } | undefined;

  start(): Promise<Worker> {
    this.#worker ??= this.#start().catch((error: Error) => {
      this.#fail(error);
      throw error;
    });
    return this.#worker;
  }

  /** Requests are answered in order. `folders` are given to Python for this one: `incoming`, or `studio`. */
  ask<One extends Do>(request: Request<One> & { do: One }, folders: Record<string, Files> = {}): Promise<Reply<One>> {
    return this.#ask<One>(request, folders);
  }

  /** Gives nothing if `interrupt` has stopped it. */
  async check(request: Request<"check">): Promise<Reply<"check"> | undefined> {
    const stop = new AbortController();
    this.#checking = stop;
    try {
      const checked = await this.#ask<"check">(request, {}, wantedUntil(stop.signal));
      return checked.reply && checked;
    } finally {
      stop.abort();
    }
  }

  /** The files are changing, so a check of them would only take the processor from the author. */
  interrupt(): void {
    this.#checking?.abort();
  }

  #ask<One extends Do>(request: object, folders: Record<string, Files>, wanted?: string): Promise<Reply<One>> {
    const { project } = this;
    const asked = this.#queue.then(async () => {
      const worker = await this.start();
      const from: Files = new Map(project?.files);
      const { reply, files } = await this.#send(worker, { ...this.#message(request, project, from, folders), wanted });
      const { ok, problems } = JSON.parse(reply);
      if (problems) throw new Refusal(problems);
      return { reply: ok, files: new Map(files), from };
    });
    this.#queue = asked.catch(() => {});
    return asked;
  }

  #message(request: object, project: unknown, files: Files, folders: Record<string, Files>): Ask {
    const held = this.#held?.project === project ? this.#held?.files : undefined;
    const gone = [...(held?.keys() ?? [])].filter((path) => !files.has(path));
    const changed: [string, Content | null][] = [...files].filter(([path, content]) => held?.get(path) !== content);
    const write = [...gone.map((path): [string, null] => [path, null]), ...changed];
    const within = (folder: string, some: typeof write) =>
      some.map(([path, content]): Ask["write"][number] => [`${folder}/${path}`, content]);
    this.#held = { project, files };
    return {
      request: JSON.stringify(request),
      clear: [...(held ? [] : ["project"]), ...Object.keys(folders)],
      write: [...within("project", write), ...Object.entries(folders).flatMap(([name, all]) => within(name, [...all]))],
    };
  }

  async #start(): Promise<Worker> {
    this.#enter("starting");
    const worker = siteWorker(address("worker.js"));
    const failed = new Promise<never>((_, reject) => {
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error("its script could not be loaded"));
      };
    });
    const parts = Promise.all([compileInterpreter(), fetchBytes("libraries.zip"), fetchBytes("code.zip")]);
    try {
      const [interpreter, libraries, code] = await Promise.race([parts, failed]);
      await Promise.race([this.#send(worker, { interpreter, libraries, code }), failed]);
    } catch (error) {
      worker.terminate();
      throw error;
    }
    this.#enter("ready");
    return worker;
  }

  #send(worker: Worker, message: Start | Ask): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const crash = (details: string): void => {
        console.error(details);
        clearTimeout(timer);
        worker.terminate();
        const error = new Error(details.trim().split("\n").at(-1));
        this.#fail(error);
        reject(error);
      };
      const timer = setTimeout(() => crash("it did not answer in time"), PATIENCE_MS);
      worker.onerror = (event) => {
        event.preventDefault();
        crash(event.message ?? "its script could not be loaded");
      };
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("crash" in data) return crash(data.crash);
        clearTimeout(timer);
        this.memory = data.memory;
        resolve(data);
      };
      worker.postMessage(message);
    });
  }

  #fail(error: Error): void {
    this.#worker = this.#held = undefined;
    this.cause = error.message;
    this.#enter("failed");
  }

  #enter(state: Python["state"]): void {
    this.state = state;
    document.documentElement.dataset.studio = state === "starting" ? "loading" : state;
    this.changed();
  }
}

export const python = new Python();
