/** Stopwatches for sheet_speed.py, which adds this script to each page together with browser_probes.js. */

/** The time at which an element is next painted with other words. */
async function repainted(selector) {
  const element = document.querySelector(selector);
  const before = element.textContent;
  await new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
      if (element.textContent === before) return;
      watcher.disconnect();
      resolve();
    });
    watcher.observe(element, { characterData: true, childList: true, subtree: true });
  });
  await painted();
  return performance.now();
}

Object.assign(window.probes, {
  workerStopwatch: () =>
    `(${() => {
      const answer = self.onmessage;
      self.editTimes = [];
      self.onmessage = (event) => {
        const from = performance.now();
        answer(event);
        if (event.data.request?.includes('"character.edit"')) self.editTimes.push(performance.now() - from);
      };
    }})()`,

  /** The clock runs until the budgets and the status, which only the core knows, are both painted. */
  async edit(button) {
    const shown = [".rb-char-purse", ".rb-char-status"].map(repainted);
    const from = performance.now();
    button.click();
    return Math.max(...(await Promise.all(shown))) - from;
  },

  editsAndTrips(count) {
    const steppers = [...document.querySelectorAll(".rb-char-step .rb-stepper")];
    const [lower, raise] = steppers.find((one) => !one.lastElementChild.disabled).querySelectorAll("button");
    let taps = 0;
    this.tap = async () => ({ took: await this.edit(taps++ % 2 ? lower : raise) });
    return this.tapsAndTrips(count);
  },
});
