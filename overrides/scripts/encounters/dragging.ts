/** Dragging a row of a list by its grip, with a finger or a mouse. */

const EDGE_PX = 90;
const SCROLL_PX = 12;

/** `drop` gets the row that it was let go above, or nothing for the end of the list. */
export function drag(press: PointerEvent, drop: (before: HTMLElement | undefined) => void): void {
  const grip = press.currentTarget as HTMLElement;
  const row = grip.closest("li") as HTMLElement;
  const others = [...(row.parentElement?.querySelectorAll<HTMLElement>(":scope > li") ?? [])].filter(
    (it) => it !== row,
  );
  const dragging = new AbortController();
  const { signal } = dragging;
  const start = press.clientY + scrollY;
  let before: HTMLElement | undefined;
  let hasMoved = false;

  const mark = (shown: boolean): void => {
    for (const other of others) {
      const where = other === before ? "before" : !before && other === others.at(-1) ? "after" : undefined;
      if (shown && where) other.dataset.drop = where;
      else delete other.dataset.drop;
    }
  };
  const follow = ({ clientY }: PointerEvent): void => {
    if (clientY < EDGE_PX || clientY > innerHeight - EDGE_PX / 2)
      scrollBy(0, clientY < EDGE_PX ? -SCROLL_PX : SCROLL_PX);
    const distance = clientY + scrollY - start;
    hasMoved ||= Math.abs(distance) > 6;
    row.style.transform = `translateY(${distance}px)`;
    row.toggleAttribute("data-dragged", true);
    before = others.find((other) => other.getBoundingClientRect().top + other.offsetHeight / 2 > clientY);
    mark(hasMoved);
  };
  const stop = ({ type }: PointerEvent): void => {
    dragging.abort();
    row.style.transform = "";
    row.removeAttribute("data-dragged");
    mark(false);
    if (type === "pointerup" && hasMoved) drop(before);
  };
  grip.setPointerCapture(press.pointerId);
  grip.addEventListener("pointermove", follow, { signal });
  grip.addEventListener("pointerup", stop, { signal });
  grip.addEventListener("pointercancel", stop, { signal });
}
