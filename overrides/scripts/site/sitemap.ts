/**
 * Keeps instant navigation, and so the engine, alive wherever the site is hosted.
 *
 * The theme swaps pages in place only for addresses in sitemap.xml, which is wrong at any port or path but that of
 * `site_url`. This runs before the theme's script and answers that request with the site as it is served.
 */

async function relocate(sitemap: string, root: URL): Promise<string> {
  const xml = await (await fetch(sitemap)).text();
  // The build lists the site's root first.
  const [builtFor] = /<loc>[^<]*/.exec(xml) as RegExpExecArray;
  const moved = xml.split(builtFor).join(`<loc>${root.href.replaceAll("&", "&amp;")}`);
  return URL.createObjectURL(new Blob([moved], { type: "application/xml" }));
}

export function relocateSitemap(root: URL): void {
  const sitemap = new URL("sitemap.xml", root).href;
  const served = relocate(sitemap, root).catch(() => sitemap);

  window.XMLHttpRequest = class extends XMLHttpRequest {
    private wantsSitemap = false;

    override open(
      method: string,
      url: string | URL,
      async = true,
      user?: string | null,
      password?: string | null,
    ): void {
      this.wantsSitemap = String(url) === sitemap;
      super.open(method, url, async, user, password);
    }

    override send(body?: Document | XMLHttpRequestBodyInit | null): void {
      if (!this.wantsSitemap) {
        super.send(body);
        return;
      }
      served.then((url) => {
        super.open("GET", url);
        super.send();
      });
    }
  };
}
