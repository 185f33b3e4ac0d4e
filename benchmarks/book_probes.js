/** Stopwatches for book_speed.py, which adds this script to each page together with browser_probes.js. */

const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

/** The page's scripts have run, and what they drew is painted. Two frames, since the first finds what is on screen. */
const opened = parsed.then(painted).then(painted);

async function filtered() {
  const box = document.querySelector("rb-catalogue .rb-filter input");
  const rows = box.closest("rb-catalogue").querySelectorAll(".rb-item-name");
  box.value = rows[rows.length >> 1].textContent.slice(0, 4);
  box.dispatchEvent(new Event("input", { bubbles: true }));
  await painted();
  if (!document.querySelector("tr[data-out=filtered]")) throw new Error("the list was not filtered");
}

async function rolled() {
  document.querySelector("rb-table thead th").click();
  while (!document.querySelector("rb-table .rb-row-rolled")) await pause(4);
  await painted();
}

// The task is in the address, so that no time is counted for talking to the browser.
const task = { filtered, rolled }[new URLSearchParams(location.search).get("then")];
window.finished = opened.then(task).then(() => performance.now());
