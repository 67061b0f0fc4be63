// The editors of an exercise's files, saved as the teacher types.
import { download, Draft } from "./draft.js";
import { enhance } from "./vendor/editor.js";

const form = document.getElementById("work");
const nonce = document.getElementById("author-script").nonce;
const editors = new Map();

for (const textarea of form.querySelectorAll("textarea")) {
  if (textarea.name.endsWith(".py")) {
    const editor = enhance(textarea, { nonce, onRun: () => form.querySelector("[value=save]").click() });
    editors.set(textarea.name, editor.replace);
  } else {
    editors.set(textarea.name, (text) => (textarea.value = text));
  }
}
const draft = new Draft(form, editors);

// A button leaves this page, so it waits until the text is saved, and until a conflict is settled.
async function saveThenSubmit(submitter) {
  if (!(await draft.save())) return document.getElementById("unsaved").scrollIntoView({ block: "center" });
  if (!draft.isUnsaved) form.requestSubmit(submitter);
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
document.getElementById("keys").hidden = false;
