/** Stands in for Pyodide's worker. Requests go to the same core in the test's own Python, which takes no time to start. */
{
  const { fetch } = window;
  const ENGINE_FILE = /\/(library\.zip|core\.zip)\?/;

  // The library must still be there. Saving the offline copy reads it whole, and is told apart by its options.
  window.fetch = (url, options) => fetch(url, options ?? (ENGINE_FILE.test(url) ? { method: "HEAD" } : undefined));
  // A single file compiles the interpreter in the page.
  WebAssembly.compile = async () => undefined;

  window.Worker = class {
    #id = Math.random();
    #ended = false;

    async postMessage({ rules, request: given }) {
      const request = rules ? `{"do":"load","bundle":${await rules.text()}}` : given;
      const answer = request === undefined ? await Promise.resolve("") : await window.askTheCore(this.#id, request);
      if (!this.#ended) this.onmessage({ data: { answer } });
    }

    terminate() {
      this.#ended = true;
    }
  };
}
