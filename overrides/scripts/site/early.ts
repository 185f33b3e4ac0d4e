/** What must run before the theme's script, or where a browser runs no modules. */

import { startEarly } from "../engine/early";
import { keepFirstSteps } from "./first-steps";
import { explainFromDisk } from "./from-disk";
import { keepLoadedStyles } from "./loaded-styles";
import { relocateSitemap } from "./sitemap";

if (location.protocol === "file:") explainFromDisk();
else {
  const root = new URL("../../", (document.currentScript as HTMLScriptElement).src);
  relocateSitemap(root);
  keepFirstSteps();
  keepLoadedStyles();
  startEarly(root);
}
