// The exercise's form, sent without a reload.
import { keepDraft } from "./draft.js";
import { enhanceSteppers } from "./stepper.js";
import { enhance } from "./vendor/editor.js";

const RETRY_MILLISECONDS = 2000;
const byId = (id) => document.getElementById(id);
const [form, textarea, result] = ["work", "code", "result"].map(byId);
const button = (action) => form.querySelector(`button[value=${action}]`);

const draft = keepDraft(form, textarea, byId("saved"));
const editor = enhance(textarea, { nonce: byId("exercise-script").nonce, onRun: () => button("run").click() });
let latest = 0;

function markLine() {
  editor.mark(Number(result.querySelector(".result")?.dataset.line));
}

function notice(text) {
  const paragraph = Object.assign(document.createElement("p"), { className: "notice bad", textContent: text });
  paragraph.setAttribute("role", "alert");
  result.replaceChildren(paragraph);
  byId("announce").textContent = "";
}

async function ask(url, options) {
  try {
    const response = await fetch(url, { ...options, headers: { Accept: "application/json" } });
    return await response.json();
  } catch {
    return null;
  }
}

function show(answer, code) {
  const hadFocus = result.contains(document.activeElement);
  result.innerHTML = answer.result;
  for (const id of answer.pending ? [] : ["terms", "history"]) byId(id).innerHTML = answer[id];
  window.history.replaceState(null, "", location.pathname); // A query chose the result or the list that was just replaced.
  enhanceSteppers(result);
  if (textarea.value === code) markLine();
  const said = [...result.querySelectorAll("#verdict, .message")].map((each) => each.textContent);
  byId("announce").textContent = said.join(". ");
  if (hadFocus) result.querySelector("[data-move='1'], button")?.focus({ preventScroll: true });
  result.querySelector(".replay, .message").scrollIntoView({ block: "nearest" });
}

async function act(submitter) {
  const turn = ++latest;
  const code = textarea.value;
  const body = new FormData(form);
  body.set("action", submitter.value);
  if (submitter.value !== "upload") body.delete("file");
  if (/^(run|submit)/.test(submitter.value)) {
    result.firstElementChild?.setAttribute("aria-busy", "true");
    byId("announce").textContent = form.dataset.grading;
  }
  await draft.settled();
  let answer = await ask(form.getAttribute("action"), { method: "POST", body });
  if (!answer) return notice(form.dataset.offline);
  if ("code" in answer) {
    editor.replace(answer.code);
    draft.confirm(textarea.value);
    button("undo").hidden = false;
    button("undo").closest("details").open = true;
    result.querySelector(":scope > .notice")?.remove();
    return editor.goTo(1);
  }
  while (turn === latest) {
    if (answer.error) return notice(answer.error);
    show(answer, code);
    if (!answer.pending) return;
    // The code is stored, so a server that is restarting will still grade it.
    const url = answer.pending;
    await new Promise((resolve) => setTimeout(resolve, 1000 * answer.pause));
    while (!(answer = await ask(url)) || answer.outage) await new Promise((resolve) => setTimeout(resolve, RETRY_MILLISECONDS));
  }
}

form.addEventListener("submit", (event) => {
  if (event.submitter?.value === "download") return;
  event.preventDefault();
  act(event.submitter ?? button("run"));
});
form.elements.file.addEventListener("change", async () => {
  await act(button("upload"));
  form.elements.file.value = "";
});
result.addEventListener("click", ({ target }) => target.dataset.go && editor.goTo(Number(target.dataset.go)));
button("upload").hidden = true;
byId("keys").hidden = false;
markLine();
