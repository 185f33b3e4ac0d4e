/** Where a site's files come from: a web server, a zip's host, the one file that holds them all, or the studio. */

export interface Host {
  /** Tells this site's storage from that of others. */
  scope: string;
  /** The folder that a device can keep a copy of. Without one, the site's addresses mean nothing elsewhere. */
  root?: URL;
  url(path: string): string;
  path(url: URL): string | undefined;
  fetch(path: string): Promise<Response>;
  /** An address from which a worker can be started. */
  script(path: string): string;
}

export function webHost(root: URL): Host {
  const url = (path: string) => new URL(path, root).href;
  return {
    scope: root.pathname,
    root,
    url,
    path: ({ href, pathname }) => (href.startsWith(root.href) ? pathname.slice(root.pathname.length) : undefined),
    fetch: (path) => fetch(url(path)),
    script: url,
  };
}
