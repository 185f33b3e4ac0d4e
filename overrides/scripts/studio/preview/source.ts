/** What the studio's page gives a preview's frame, and what the frame gives back. They share an origin. */

export interface Source {
  /** Each project's preview has characters of its own. */
  project: string;
  file(path: string): Promise<Uint8Array | undefined>;
}

export interface PreviewFrame extends HTMLIFrameElement {
  source: Source;
  /** With no address, it stays where the reader is. `afresh`, the rules have changed. */
  show?(address: string | undefined, afresh: boolean): Promise<void>;
}
