/** Each screen's address: `#/PROJECT/GAME/entry/ID`, or `#/` for the list of projects. */

export interface Subject {
  game: string;
  kind: "game" | "chapter" | "entry" | "file";
  /** An entry's id, `catalogue.item`, a chapter's name or a file's path. */
  id: string;
}

export function currentRoute(): string[] {
  const parts = location.hash.replace(/^#\/?/, "").split("/");
  return parts.map((part) => new URLSearchParams(`part=${part}`).get("part") ?? "");
}

export function addressOf(project = "", subject?: Subject): string {
  const parts = subject ? [project, subject.game, subject.kind, subject.id] : [project];
  return `#/${parts.map(encodeURIComponent).join("/")}`;
}

/** `replace` leaves the present screen out of the way back. */
export function goTo(address: string, replace = false): void {
  history[replace ? "replaceState" : "pushState"](null, "", address);
  dispatchEvent(new HashChangeEvent("hashchange"));
}
