/** Stands in for the studio's worker, as core-beside-the-test.js does for the dice engine's. */
{
  const { Worker: Engine, fetch } = window;
  const packed = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const unpacked = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const asBytes = (content) => (typeof content === "string" ? new TextEncoder().encode(content) : content);

  window.fetch = (url, options) => fetch(url, options ?? (/studio\/\w+\.zip\?/.test(url) ? { method: "HEAD" } : undefined));

  class StudioWorker {
    #id = Math.random();

    async postMessage({ request, clear, write, wanted }) {
      const files = write?.map(([path, content]) => [path, content === null ? null : packed(asBytes(content))]);
      const [reply, made] = request ? await window.askTheStudio(this.#id, request, clear, files) : await Promise.resolve(["", []]);
      // A test sets this to have the next check run until the page stops it.
      if (wanted && window.isCheckEndless) {
        window.isCheckEndless = false;
        while (await fetch(wanted).catch(() => false)) await new Promise((done) => setTimeout(done, 10));
        return this.onmessage({ data: { reply: '{"stopped":true}', files: [], memory: 0 } });
      }
      const answer = { reply, files: made.map(([path, text]) => [path, unpacked(text)]), memory: 0 };
      this.onmessage({ data: window.pythonIsDead ? { crash: "It was ended" } : answer });
    }

    terminate() {}
  }

  window.Worker = function Worker(url) {
    return String(url).includes("/assets/studio/") ? new StudioWorker() : new Engine(url);
  };
}
