// What version 1 of the page saved is copied in once, and its key is left alone.
import { digest } from "../parts/values.js";
import { hasUnsaved, remembered } from "./store.js";

export const idOfEarlier = (prefix, earlier) => `${prefix}-${digest(JSON.stringify(earlier)).toString(36)}`;

/** A copy that the browser would not save is made again next time. */
export function adoptOnce(id, copy) {
  const [{ ids }, change] = remembered("adopted", { ids: [] });
  if (ids.includes(id)) return;
  copy();
  if (!hasUnsaved()) change({ ids: [...ids, id] });
}
