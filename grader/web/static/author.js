// The editors of an exercise's files, saved as the teacher types.
import { enhance } from "./vendor/editor.js";

const PAUSE_MILLISECONDS = 1000;
const [form, said] = ["work", "saved"].map((id) => document.getElementById(id));
let [edits, saved, timer, refused] = [0, 0, null, false];

for (const textarea of form.querySelectorAll("textarea[name$='.py']")) {
  const nonce = document.getElementById("author-script").nonce;
  enhance(textarea, { nonce, onRun: () => form.querySelector("[value=save]").click() });
}
document.getElementById("keys").hidden = false;

async function save() {
  const [body, turn] = [new FormData(form), edits];
  for (const name of ["files", "name"]) body.delete(name);
  try {
    const answer = await (await fetch(location.pathname, { method: "POST", body, headers: { Accept: "application/json" } })).json();
    said.textContent = answer.error ?? form.dataset.saved;
    refused = Boolean(answer.error) && !answer.outage;
    if (!answer.error) [form.elements.version.value, saved] = [answer.version, turn];
  } catch {
    said.textContent = form.dataset.unsaved;
    timer = setTimeout(save, 5 * PAUSE_MILLISECONDS);
  }
}

for (const textarea of form.querySelectorAll("textarea")) {
  textarea.addEventListener("input", () => {
    edits += 1;
    said.textContent = "";
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE_MILLISECONDS);
  });
}
form.addEventListener("submit", (event) => {
  if ("confirm" in event.submitter.dataset && !confirm(`${event.submitter.textContent} ?`)) return event.preventDefault();
  clearTimeout(timer);
  if (refused) form.elements.version.value = "any"; // The teacher has been told, and saves again.
  saved = edits;
});
addEventListener("beforeunload", (event) => saved < edits && event.preventDefault());
