// Saves the editor's text on the server as it is typed.
const QUIET_MILLISECONDS = 500;
const RETRY_MILLISECONDS = 3000;
// Browsers refuse a larger request that outlives its page.
const KEEPALIVE_BYTES = 60000;

export function keepDraft(form, textarea, status) {
  // A refresh asks for the new page before the old one can save, so the tab holds what is unconfirmed.
  const key = `draft:${document.body.dataset.user}:${form.dataset.slug}`;
  let saved = textarea.value;
  let timer = null;
  let sending = null;
  let failed = false;

  function tell(state) {
    status.textContent = form.dataset[state];
    status.className = state === "unsaved" ? "bad" : "";
  }

  function confirm(code) {
    saved = code;
    failed = false;
    if (textarea.value !== code) return;
    sessionStorage.removeItem(key);
    tell("saved");
  }

  async function send() {
    const code = textarea.value;
    const body = new URLSearchParams({ pass: form.elements.pass.value, code });
    const keepalive = body.toString().length < KEEPALIVE_BYTES;
    const options = { method: "POST", body, keepalive, headers: { Accept: "application/json" } };
    const response = await fetch(form.dataset.drafts, options).catch(() => null);
    if (response?.ok) return confirm(code);
    failed = true;
    tell("unsaved");
  }

  // One request at a time, so that an older text never overtakes a newer one.
  async function save() {
    timer = null;
    if (sending) return;
    if (textarea.value === saved) return confirm(saved);
    await (sending = send());
    sending = null;
    if (textarea.value !== saved) timer ??= setTimeout(save, failed ? RETRY_MILLISECONDS : QUIET_MILLISECONDS);
  }

  function changed() {
    sessionStorage.setItem(key, textarea.value);
    if (!failed) tell("saving");
    timer ??= setTimeout(save, QUIET_MILLISECONDS);
  }

  function leaving() {
    if (textarea.value !== saved) send();
  }

  textarea.addEventListener("input", changed);
  addEventListener("pagehide", leaving);
  document.addEventListener("visibilitychange", leaving);
  addEventListener("beforeunload", (event) => failed && textarea.value !== saved && event.preventDefault());
  const unconfirmed = sessionStorage.getItem(key);
  if (unconfirmed !== null) {
    textarea.value = unconfirmed;
    changed();
  }
  return { confirm, settled: () => sending };
}
