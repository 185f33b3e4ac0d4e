/** Handing the player a file that the page has made. */

// A browser may ask where to put the file before it reads the address.
const ADDRESS_KEPT_MS = 60_000;

export function saveFile(name: string, type: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), ADDRESS_KEPT_MS);
}
