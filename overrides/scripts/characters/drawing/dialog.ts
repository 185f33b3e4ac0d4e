/** A dialog that follows the stored characters. */

import { type Dialog, openDialog as open } from "../../common/dialog";
import type { Watched } from "../../common/watched";
import { store } from "../keeping/store";

export { askName, type Dialog } from "../../common/dialog";

export function openDialog(title: string, body: (dialog: Dialog) => unknown, watched: Watched[] = []): Dialog {
  return open(title, body, [store, ...watched]);
}
