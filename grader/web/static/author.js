// The editors of an exercise's files, saved as the teacher types.
import { download, Draft } from "./draft.js";
import { Findings } from "./findings.js";
import { enhance } from "./vendor/editor.js";

const form = document.getElementById("work");
const nonce = document.getElementById("author-script").nonce;
const save = () => form.querySelector("[value=save]").click();

// The editor of each file, by the file's name, and what puts a text in each, by the name of its field.
const editors = new Map();
const textSetters = new Map();
for (const textarea of form.querySelectorAll("textarea")) {
  const editor = enhance(textarea, { nonce, onRun: save });
  editors.set(textarea.name.slice("file:".length), editor);
  textSetters.set(textarea.name, editor.replace);
}

const findings = new Findings(form, editors);

class ExerciseDraft extends Draft {
  confirm(turn, answer) {
    super.confirm(turn, answer);
    if (!this.isUnsaved) findings.renew();
  }
}
const draft = new ExerciseDraft(form, textSetters);

// Each save renews the findings, and with them the buttons that add a case. A hidden copy stands in for one that is gone.
function stillInForm(button) {
  if (button.isConnected) return button;
  return form.appendChild(Object.assign(button.cloneNode(), { hidden: true }));
}

// A button leaves this page, so it waits until the text is saved, and until a conflict is settled.
async function saveThenSubmit(submitter) {
  if (!(await draft.save())) return document.getElementById("unsaved").scrollIntoView({ block: "center" });
  if (!draft.isUnsaved) form.requestSubmit(stillInForm(submitter));
  else saveThenSubmit(submitter);
}

let confirmedButton = null;
form.addEventListener("submit", (event) => {
  const button = event.submitter;
  if (button.dataset.confirm && button !== confirmedButton) {
    if (!confirm(button.dataset.confirm)) return event.preventDefault();
    confirmedButton = button;
  }
  if (draft.isUnsaved) {
    event.preventDefault();
    saveThenSubmit(button);
  } else if (draft.hasRival && !button.closest("#rival")) {
    event.preventDefault();
    document.querySelector("#rival button").focus();
  }
});

for (const button of form.querySelectorAll("[data-download]")) {
  const name = button.dataset.download;
  button.hidden = false;
  button.addEventListener("click", () => download(name.split("/").pop(), form.elements[`file:${name}`].value));
}
for (const button of form.querySelectorAll("[data-insert]")) {
  button.hidden = !editors.has("prompt.md");
  button.addEventListener("click", () => {
    form.elements["file:prompt.md"].closest("details").open = true;
    editors.get("prompt.md").insertParagraph(button.dataset.insert);
  });
}
document.getElementById("keys").hidden = false;
