// What the exercise's page and the scratch page share: the editors, their draft, its download, and sending its form.
import { answers } from "./answers.js";
import { FileTabs } from "./file_tabs.js";
import { leaveToNextUser } from "./next_user.js";
import { downloadPaper, PaperDraft } from "./paper.js";

export const RETRY_MILLISECONDS = 2000;
// The server answers well within this, if only to say that it is still at work.
const PATIENCE_MILLISECONDS = 45000;
export const byId = (id) => document.getElementById(id);
export const form = byId("work");
export const button = (action) => form.querySelector(`button[value=${action}]`);
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const tabs = new FileTabs(form, { nonce: byId("page-script").nonce, onRun: () => button("run")?.click(), ask });
export const draft = new PaperDraft(form, tabs.files);
let isLocked = false;
let isReplacing = false;

// Nothing can be typed while the page is locked, nor while the server is replacing its text.
function applyLock() {
  const isReadOnly = isLocked || isReplacing;
  for (const field of [...tabs.files.map((file) => file.editor), ...answers]) field.setReadOnly(isReadOnly);
}

// A read-only editor would let Chromium type, then undo it. Over a selection, that makes a style which our policy forbids.
form.addEventListener("beforeinput", (event) => isLocked && event.target.closest(".cm-content") && event.preventDefault());

export function lock() {
  isLocked = true;
  applyLock();
}

export function unlock() {
  isLocked = false;
  applyLock();
}

export function noticeOf(answer) {
  const text = answer.error.replaceAll("`", "");
  const notice = Object.assign(document.createElement("p"), { className: "notice bad lines", textContent: text });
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
  if (form.elements.console?.value) url.searchParams.set("console", form.elements.console.value);
  else url.searchParams.delete("console");
  window.history.replaceState(null, "", url.pathname + url.search);
  for (const link of document.querySelectorAll("#language, #unsaved-log-in a")) {
    link.search = new URLSearchParams({ next: url.pathname + url.search });
  }
}

// Restore, reset and upload go through the server, which keeps the text that they replace.
async function replaceText(action, errors) {
  if (form.inert || isLocked) return;
  form.inert = isReplacing = true; // Nothing can be typed that the answer would then erase.
  applyLock();
  await draft.save(); // A save that came later would undo the replacement.
  const answer = await post(action, { tab: tabs.current?.name ?? "" });
  form.inert = isReplacing = false;
  applyLock();
  if (answer.error) return showErrorIn(errors, answer);
  const changed = tabs.files.filter(({ textarea }) => textarea.value !== answer[textarea.name]);
  draft.show(answer, answer.draft.seen);
  byId("earlier-drafts").innerHTML = answer.earlier;
  byId("tools").open = true;
  for (const id of ["rival", "aside"]) byId(id).hidden = true;
  errors.querySelector(":scope > .notice")?.remove();
  tabs.goTo((changed.length === 1 ? changed[0] : tabs.current)?.name, 1);
}

async function download(errors) {
  if (!(await downloadPaper(form, tabs.files))) showErrorIn(errors, { error: form.dataset.withoutData });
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
    else if (action === "download") download(errors);
    else replaceText(action, errors);
  });
  form.elements.file.addEventListener("change", async () => {
    await replaceText("upload", errors);
    form.elements.file.value = "";
  });
  byId("tools").querySelector("summary").addEventListener("click", refreshEarlierDrafts);
  byId("keep-this-text").addEventListener("click", () => (byId("rival").hidden = true));
  document.addEventListener("click", ({ target }) => target.dataset.go && tabs.goTo(target.dataset.file, Number(target.dataset.go)));
  button("upload").hidden = true;
  byId("keys").hidden = false;
}
