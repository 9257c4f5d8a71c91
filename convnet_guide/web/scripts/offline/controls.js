// The buttons that save, update and remove the offline copy.

import { button, element, root, say } from "../shared/site.js";

async function registration() {
  const found = await navigator.serviceWorker.getRegistration(root.href);
  return found?.scope === root.href ? found : undefined;
}

/** @param {HTMLElement} place */
export function start(place) {
  if (!("serviceWorker" in navigator)) return;
  const status = element("span", { role: "status" });
  const extra = element("span", { class: "actions" });
  const saveButton = button(say("offline_save"), async () => {
    saveButton.disabled = true;
    try {
      const { save } = await import("./saved-copy.js");
      await save(await registration(), (share) => {
        saveButton.textContent = `${Math.floor(100 * share)}%`;
      });
      show(true, say("offline_saved"));
    } catch {
      show(Boolean(await registration().catch(() => false)), say("offline_failed"));
    }
  });
  const removeButton = button(say("offline_remove"), async () => {
    const { remove } = await import("./saved-copy.js");
    await remove(await registration());
    show(false, say("offline_removed"));
  });

  /**
   * @param {boolean} isSaved
   * @param {string} message
   */
  function show(isSaved, message) {
    saveButton.disabled = false;
    saveButton.textContent = say(isSaved ? "offline_update" : "offline_save");
    removeButton.hidden = !isSaved;
    status.textContent = message;
    extra.replaceChildren();
    // It fails where the site was built without Python, and then there is nothing to offer.
    if (isSaved) import("./python.js").then((m) => m.offerExtra(extra)).catch(() => {});
  }

  show(false, "");
  place.append(saveButton, removeButton, status, extra);
  registration().then(
    (found) => show(Boolean(found), ""),
    () => place.replaceChildren(), // storage is blocked
  );
}
