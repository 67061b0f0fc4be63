// The exercise's form, sent without a reload.
import { download, Draft, randomKey } from "./draft.js";
import { leaveToNextUser } from "./next_user.js";
import { enhanceSteppers } from "./stepper.js";
import { enhance } from "./vendor/editor.js";

const RETRY_MILLISECONDS = 2000;
const TERMS_MILLISECONDS = 60000;
const byId = (id) => document.getElementById(id);
const [form, textarea, result] = ["work", "code", "result"].map(byId);
const button = (action) => form.querySelector(`button[value=${action}]`);
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const editor = enhance(textarea, { nonce: byId("exercise-script").nonce, onRun: () => button("run").click() });
const draft = new Draft(form, new Map([["code", editor.replace]]));
// Only the answer to the last press of Run or Submit is shown.
let lastPress = 0;

function markLine() {
  editor.mark(Number(result.querySelector(".result")?.dataset.line));
}

function noticeOf(answer) {
  const text = answer.error.replaceAll("`", "");
  const notice = Object.assign(document.createElement("p"), { className: "notice bad", textContent: text });
  notice.setAttribute("role", "alert");
  if (answer.log_in) notice.append(" ", byId("unsaved-log-in").firstElementChild.cloneNode(true));
  if (answer.reopen) {
    notice.append(" ", Object.assign(document.createElement("a"), { href: answer.reopen, textContent: form.dataset.reopen }));
  }
  return notice;
}

async function showError(answer) {
  if (answer.is_another_user) return leaveToNextUser();
  const notice = noticeOf(answer);
  result.replaceChildren(notice);
  byId("announce").textContent = "";
  notice.scrollIntoView({ block: "nearest" });
  if (!draft.isUnsaved || draft.hasFailed) return;
  // If saving fails too, its own notice appears above this one, and pushes it off a small screen.
  await draft.save();
  notice.scrollIntoView({ block: "nearest" });
}

// This returns the server's answer. If there is none, it returns an error that is marked as an outage.
async function ask(url, options) {
  try {
    const response = await fetch(url, { ...options, headers: { Accept: "application/json" } });
    return await response.json();
  } catch {
    return { error: form.dataset.offline, outage: true };
  }
}

function post(action) {
  const body = new FormData(form);
  body.set("action", action);
  if (action !== "upload") body.delete("file");
  return ask(form.getAttribute("action"), { method: "POST", body });
}

// A reload, or a change of language, then shows the same result.
function showAddress(address) {
  window.history.replaceState(null, "", address);
  if (byId("language")) byId("language").search = new URLSearchParams({ next: address });
}

function showTerms(answer) {
  byId("terms").innerHTML = answer.terms;
  for (const name of ["assignment", "pass"]) form.elements[name].value = answer[name];
  form.dataset.target = `${form.dataset.slug}:${answer.assignment}`;
}

// Work that has a deadline asks for its terms when that passes, and now and then in case the teacher moves it.
async function followTerms() {
  for (;;) {
    const changesIn = byId("terms").querySelector("[data-changes-in]")?.dataset.changesIn;
    await pause(Math.min(TERMS_MILLISECONDS, changesIn ? 1000 * changesIn + 200 : Infinity));
    if (!form.isConnected) return;
    if (!byId("terms").querySelector("[data-changes-in]")) continue;
    const press = lastPress;
    const answer = await post("terms");
    if (answer.reopen) return byId("terms").replaceChildren(noticeOf(answer));
    if (answer.error) await pause(RETRY_MILLISECONDS);
    else if (press === lastPress) showTerms(answer);
  }
}

function showResult(answer, code) {
  const hadFocus = result.contains(document.activeElement);
  result.innerHTML = answer.result;
  if (!answer.pending) {
    showTerms(answer);
    byId("history").innerHTML = answer.history;
  }
  showAddress(answer.address);
  enhanceSteppers(result);
  if (textarea.value === code) markLine();
  const said = [...result.querySelectorAll("#verdict, .message")].map((part) => part.textContent);
  byId("announce").textContent = said.join(". ");
  if (hadFocus) result.querySelector("[data-move='1'], button")?.focus({ preventScroll: true });
  if (!answer.draft?.rival) result.querySelector(".replay, .message").scrollIntoView({ block: "nearest" });
}

async function grade(action) {
  const press = ++lastPress;
  result.firstElementChild?.setAttribute("aria-busy", "true");
  byId("announce").textContent = form.dataset.grading;
  const [code, turn] = [textarea.value, draft.turn];
  let answer = await post(action);
  if (action === "submit" && answer.error === form.dataset.offline) answer.error = form.dataset.notSubmitted;
  if (answer.draft) draft.confirm(turn, answer.draft);
  // The key stays until a submission is known to be stored, so that trying again after a lost reply costs no attempt.
  if (action === "submit" && !answer.error && press === lastPress) form.elements.request_key.value = randomKey();
  while (press === lastPress) {
    if (answer.error) return showError(answer);
    showResult(answer, code);
    if (!answer.pending) return;
    // The code is stored, so a server that is restarting will still grade it.
    const url = answer.pending;
    await pause(1000 * answer.pause);
    while ((answer = await ask(url)).outage) await pause(RETRY_MILLISECONDS);
  }
}

// Restore, reset and upload go through the server, which keeps the text that they replace.
async function replaceText(action) {
  if (form.inert) return;
  form.inert = true; // Nothing can be typed that the answer would then erase.
  await draft.save(); // A save that came later would undo the replacement.
  const answer = await post(action);
  form.inert = false;
  if (answer.error) return showError(answer);
  draft.show({ code: answer.code }, answer.draft.seen);
  byId("earlier-drafts").innerHTML = answer.earlier;
  byId("tools").open = true;
  for (const id of ["rival", "aside"]) byId(id).hidden = true;
  result.querySelector(":scope > .notice")?.remove();
  editor.goTo(1);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const action = event.submitter?.value ?? "run";
  if (action === "download") download(form.dataset.fileName, textarea.value);
  else if (/^(run|submit)/.test(action)) grade(action);
  else replaceText(action);
});
// A verdict can come between the two clicks of a double click, and the second would then use another attempt.
button("submit").addEventListener("click", (event) => {
  if (event.detail > 1) event.preventDefault();
});
form.elements.file.addEventListener("change", async () => {
  await replaceText("upload");
  form.elements.file.value = "";
});
byId("tools").querySelector("summary").addEventListener("click", async () => {
  if (byId("tools").open) return;
  await draft.save();
  const answer = await ask(`${form.dataset.earlier}?assignment=${form.elements.assignment.value}`);
  const list = byId("earlier-drafts");
  if (answer.earlier && !form.inert && answer.earlier.trim() !== list.innerHTML.trim()) list.innerHTML = answer.earlier;
});
byId("keep-this-text").addEventListener("click", () => (byId("rival").hidden = true));
result.addEventListener("click", ({ target }) => target.dataset.go && editor.goTo(Number(target.dataset.go)));
button("upload").hidden = true;
byId("keys").hidden = false;
markLine();
followTerms();
