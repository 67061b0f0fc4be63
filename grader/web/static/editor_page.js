// What the exercise's page and the scratch page share: the editor, its draft, its file, and sending its form.
import { download, Draft } from "./draft.js";
import { leaveToNextUser } from "./next_user.js";
import { enhance } from "./vendor/editor.js";

export const RETRY_MILLISECONDS = 2000;
// The server answers well within this, if only to say that it is still at work.
const PATIENCE_MILLISECONDS = 45000;
export const byId = (id) => document.getElementById(id);
export const [form, textarea] = ["work", "code"].map(byId);
export const button = (action) => form.querySelector(`button[value=${action}]`);
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const editor = enhance(textarea, { nonce: byId("page-script").nonce, onRun: () => button("run").click() });
export const draft = new Draft(form, new Map([["code", editor.replace]]));

export function noticeOf(answer) {
  const text = answer.error.replaceAll("`", "");
  const notice = Object.assign(document.createElement("p"), { className: "notice bad", textContent: text });
  notice.setAttribute("role", "alert");
  if (answer.log_in) notice.append(" ", byId("unsaved-log-in").firstElementChild.cloneNode(true));
  if (answer.reopen) {
    notice.append(" ", Object.assign(document.createElement("a"), { href: answer.reopen, textContent: form.dataset.reopen }));
  }
  return notice;
}

// This puts an answer's error in the place of whatever `container` holds.
export async function showErrorIn(container, answer) {
  if (answer.is_another_user) return leaveToNextUser();
  const notice = noticeOf(answer);
  container.replaceChildren(notice);
  notice.scrollIntoView({ block: "nearest" });
  if (!draft.isUnsaved || draft.hasFailed) return;
  // If saving fails too, its own notice appears above this one, and pushes it off a small screen.
  await draft.save();
  notice.scrollIntoView({ block: "nearest" });
}

// This returns the server's answer. If there is none, it returns an error that is marked as an outage.
export async function ask(url, options) {
  try {
    const response = await fetch(url, { ...options, headers: { Accept: "application/json" } });
    return await response.json();
  } catch {
    return { error: form.dataset.offline, outage: true };
  }
}

// `fields` take the place of the form's own.
export function post(action, fields = {}) {
  const body = new FormData(form);
  for (const [name, value] of Object.entries({ ...fields, action })) body.set(name, value);
  if (action !== "upload") body.delete("file");
  // The console takes no line while it waits for an answer, so it must not wait for ever.
  const signal = "line" in fields ? AbortSignal.timeout?.(PATIENCE_MILLISECONDS) : undefined;
  return ask(form.getAttribute("action"), { method: "POST", body, signal });
}

// This posts an action that also saves the draft.
export async function postAndSave(action) {
  const turn = draft.turn;
  const answer = await post(action);
  if (answer.draft) draft.confirm(turn, answer.draft);
  return answer;
}

// A reload, a change of language or a new login then shows the same result and the same console.
export function showAddress(address = location.href) {
  const url = new URL(address, location.href);
  if (form.elements.console.value) url.searchParams.set("console", form.elements.console.value);
  else url.searchParams.delete("console");
  window.history.replaceState(null, "", url.pathname + url.search);
  for (const link of document.querySelectorAll("#language, #unsaved-log-in a")) {
    link.search = new URLSearchParams({ next: url.pathname + url.search });
  }
}

// Restore, reset and upload go through the server, which keeps the text that they replace.
async function replaceText(action, errors) {
  if (form.inert) return;
  form.inert = true; // Nothing can be typed that the answer would then erase.
  await draft.save(); // A save that came later would undo the replacement.
  const answer = await post(action);
  form.inert = false;
  if (answer.error) return showErrorIn(errors, answer);
  draft.show({ code: answer.code }, answer.draft.seen);
  byId("earlier-drafts").innerHTML = answer.earlier;
  byId("tools").open = true;
  for (const id of ["rival", "aside"]) byId(id).hidden = true;
  errors.querySelector(":scope > .notice")?.remove();
  editor.goTo(1);
}

async function refreshEarlierDrafts() {
  if (byId("tools").open) return;
  await draft.save();
  const assignment = form.elements.assignment?.value;
  const answer = await ask(form.dataset.earlier + (assignment ? `?assignment=${assignment}` : ""));
  const list = byId("earlier-drafts");
  if (answer.earlier && !form.inert && answer.earlier.trim() !== list.innerHTML.trim()) list.innerHTML = answer.earlier;
}

// `handlers` has a function for each of the page's own actions. A file that cannot be loaded is reported in `errors`.
export function handleForm(handlers, errors) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const action = event.submitter?.value ?? "run";
    const handler = handlers[action.split(":")[0]];
    if (handler) handler(action);
    else if (action === "download") download(form.dataset.fileName, textarea.value);
    else replaceText(action, errors);
  });
  form.elements.file.addEventListener("change", async () => {
    await replaceText("upload", errors);
    form.elements.file.value = "";
  });
  byId("tools").querySelector("summary").addEventListener("click", refreshEarlierDrafts);
  byId("keep-this-text").addEventListener("click", () => (byId("rival").hidden = true));
  document.addEventListener("click", ({ target }) => target.dataset.go && editor.goTo(Number(target.dataset.go)));
  button("upload").hidden = true;
  byId("keys").hidden = false;
}

export const lock = () => editor.setReadOnly(true);
export const unlock = () => editor.setReadOnly(false);
