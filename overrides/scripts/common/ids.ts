/** Ids that no two devices will share. */

/** `crypto.randomUUID` is missing on plain HTTP, where a tablet may well open a laptop's site. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(10)), (byte) => (byte % 32).toString(32)).join("");
}
