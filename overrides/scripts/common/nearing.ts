/** The whole book is a page of thousands of tools, so each chapter's are drawn as the chapter nears the window. */

const CHAPTER = ".rb-book__chapter";

const waiting = new WeakMap<Element, Promise<void>>();

function nearing(chapter: Element): Promise<void> {
  return new Promise((resolve) => {
    const watch = new IntersectionObserver(
      (changes) => {
        if (!changes.some((change) => change.isIntersecting)) return;
        watch.disconnect();
        resolve();
      },
      { rootMargin: "200% 0px" },
    );
    watch.observe(chapter);
  });
}

/** Nothing where there is no need to wait. As in long-pages.css, only a browser that keeps the reader's place waits. */
export function untilNear(part: Element): Promise<void> | undefined {
  const chapter = part.closest(CHAPTER);
  if (!chapter || !CSS.supports("overflow-anchor", "auto")) return undefined;
  if (!waiting.has(chapter)) waiting.set(chapter, nearing(chapter));
  return waiting.get(chapter);
}

/** Calls back with the page, or with each chapter of the book in its time. */
export function forEachPart(draw: (part: ParentNode) => void): void {
  const chapters = document.querySelectorAll(CHAPTER);
  if (chapters.length === 0) draw(document);
  for (const chapter of chapters) void Promise.resolve(untilNear(chapter)).then(() => draw(chapter));
}
