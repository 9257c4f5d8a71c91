// The lesson, lab or foundation page that was read last, and the heading reached on it.

import { currentAnchor } from "./place.js";
import { home, tryStorage } from "./site.js";
import { keyOf } from "./storage/keys.js";

const KEY = keyOf("last-read");
const TAUGHT = /^(\d\d-|foundations\/|labs\/)/;

export function keepLastRead() {
  const page = location.pathname.slice(home.pathname.length).replace(/index\.html$/, "");
  if (!TAUGHT.test(page)) return;
  const keep = () =>
    tryStorage(() => localStorage.setItem(KEY, `${page}#${currentAnchor()?.id ?? "top"}`));
  // A phone may drop a hidden tab without another word.
  document.addEventListener("visibilitychange", keep);
  addEventListener("pagehide", keep);
  keep();
}

/** Its address in this page's language. */
export function lastRead() {
  const place = tryStorage(() => localStorage.getItem(KEY)) ?? "";
  return TAUGHT.test(place) ? new URL(place, home) : undefined;
}
