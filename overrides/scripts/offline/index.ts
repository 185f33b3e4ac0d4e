/** Offline use: saves the site to this device, watches for updates, and reports both. */

import { afterFirstRoll } from "../engine";
import { onGameUsed } from "../engine/games";
import { inOneFile, onPage } from "../site";
import { keepGameInUse, onCopy, refresh } from "./copy";
import { adviseBesideBuilder, isInstalled } from "./install";
import "./panel";
import { askToPersist } from "./storage";

function keepCopy(): void {
  onCopy(({ phase }) => {
    if (document.documentElement.dataset.offline !== phase) document.documentElement.dataset.offline = phase;
  });

  // The first roll comes first: saving the site would compete with it for the network.
  void afterFirstRoll.then(refresh);
  window.addEventListener("online", refresh);
  // An installed app may go for weeks without a reload.
  document.addEventListener("visibilitychange", () => !document.hidden && refresh());

  onGameUsed(keepGameInUse);
  onPage(adviseBesideBuilder);
  if (isInstalled()) askToPersist();
}

if (!inOneFile) keepCopy();
