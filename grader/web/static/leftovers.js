// Text that an editor's page has not been able to save yet. The browser keeps it until the server has it.
// Every page of the site sends what earlier pages left, so it stays here no longer than the network is down.
const PREFIX = "unsaved:";
// Browsers refuse a larger request that outlives its page.
const KEEPALIVE_BYTES = 60000;
// A network that is down often refuses nothing: it just never answers.
const PATIENCE_MILLISECONDS = 20000;

function storedKeys() {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return []; // Storage is switched off in this browser.
  }
}

// `leftover` holds its `user`, the `target` that names its draft, and the `fields` to send.
// This returns false if the browser has no room for it.
export function keepLeftover(leftover) {
  try {
    localStorage.setItem(PREFIX + leftover.fields.editor, JSON.stringify(leftover));
    return true;
  } catch {
    return false;
  }
}

export function dropLeftover(editor) {
  if (storedKeys().includes(PREFIX + editor)) localStorage.removeItem(PREFIX + editor);
}

export function dropAllLeftovers() {
  for (const key of storedKeys()) localStorage.removeItem(key);
}

export function hasLeftovers() {
  return storedKeys().length > 0;
}

// This returns the server's answer, which has an `error` if the text was refused, or null if there is no answer.
export async function sendDraft(fields) {
  const body = new URLSearchParams();
  for (const [name, values] of Object.entries(fields)) {
    for (const value of [values].flat()) body.append(name, value); // Ticks are a list.
  }
  const keepalive = body.toString().length < KEEPALIVE_BYTES;
  try {
    const signal = AbortSignal.timeout?.(PATIENCE_MILLISECONDS);
    const options = { method: "POST", body, keepalive, signal, headers: { Accept: "application/json" } };
    return await (await fetch(document.body.dataset.drafts, options)).json();
  } catch {
    return null;
  }
}

// This returns the leftovers that the server took, each with its `answer`.
export async function sendLeftovers() {
  const user = document.body.dataset.user;
  const sent = [];
  for (const key of storedKeys()) {
    const stored = localStorage.getItem(key);
    if (!stored) continue;
    const leftover = JSON.parse(stored);
    if (user && leftover.user !== user) {
      localStorage.removeItem(key); // Its author's logins in this browser have ended, and the next user must find nothing.
      continue;
    }
    const answer = await sendDraft({ ...leftover.fields, is_leftover: "yes" });
    if (!answer || answer.error) continue;
    if (localStorage.getItem(key) === stored) localStorage.removeItem(key); // Its page may be open, and typed in since.
    sent.push({ ...leftover, answer });
  }
  return sent;
}

export const leftoversAtLoad = sendLeftovers();
