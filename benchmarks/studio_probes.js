/** Runs in each page that studio_speed.py opens. Times are in milliseconds. */

window.studioProbes = {
  keys: [],

  async until(holds) {
    while (!holds()) await new Promise((done) => setTimeout(done, 10));
    return performance.now();
  },

  ready() {
    return this.until(() => document.documentElement?.dataset.studio === "ready");
  },

  async stockStart() {
    await new Promise((done) => {
      new Worker("stock.js", { type: "module" }).onmessage = done;
    });
    return performance.now();
  },

  putCaret(line) {
    const { view } = document.querySelector(".cm-content").cmTile.root;
    view.dispatch({ selection: { anchor: view.state.doc.line(line).to }, scrollIntoView: true });
    view.focus();
  },

  timeKeys() {
    const time = ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => this.keys.push(performance.now() - timeStamp)));
    addEventListener("keydown", time, true);
  },

  async untilPreviewed(word) {
    const [began, { contentDocument }] = [performance.now(), document.querySelector("iframe")];
    let isShown = false;
    const watch = new MutationObserver(() => {
      isShown ||= contentDocument.body.textContent.includes(word);
    });
    watch.observe(contentDocument.querySelector(".md-container"), { childList: true });
    const ended = await this.until(() => isShown);
    watch.disconnect();
    return ended - began;
  },
};
