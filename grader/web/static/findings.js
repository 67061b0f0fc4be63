// Ties the findings on an exercise to its editors: marks their lines, leads to them, and keeps them true after an edit.
const column = document.getElementById("findings");
const live = document.getElementById("live");
const preview = document.getElementById("preview");

export class Findings {
  // `editors` maps the name of each file to its editor.
  constructor(form, editors) {
    this.form = form;
    this.editors = editors;
    this.editedFiles = new Set();
    // These count the edits, and those of them that the findings on screen take into account.
    this.edits = 0;
    this.knownEdits = 0;
    // The lines on which the last check, or the preview, found something before the first edit of each file.
    this.checkedLines = new Map();

    for (const file of editors.keys()) {
      form.elements[`file:${file}`].addEventListener("input", () => this.noteEdit(file));
    }
    column.addEventListener("click", (event) => this.follow(event));
    // live.js fills this in while a check runs.
    new MutationObserver(() => this.show()).observe(live, { childList: true });
    this.show();
  }

  noteEdit(file) {
    this.edits += 1;
    this.editedFiles.add(file);
    preview.dataset.outdated = "";
    document.getElementById("preview-is-old").hidden = false;
    this.dropWhatIsNoLongerTrue();
  }

  dropWhatIsNoLongerTrue() {
    for (const part of live.querySelectorAll("[data-until-edited]")) part.remove();
  }

  // This asks the server for the state of the draft that it has just saved.
  async renew() {
    const edits = this.edits;
    let fresh = null;
    try {
      const answer = await fetch(live.dataset.source);
      fresh = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("live");
    } catch {
      // What was no longer true is gone already, and the next save asks again.
    }
    if (!fresh || edits < this.edits) return;
    this.knownEdits = edits;
    if (fresh.innerHTML === live.innerHTML) this.show();
    else live.replaceChildren(...fresh.childNodes);
  }

  show() {
    if (this.knownEdits < this.edits) return this.dropWhatIsNoLongerTrue();
    const links = [...column.querySelectorAll("a[data-file]")].filter((link) => !link.closest("[data-outdated]"));
    for (const [file, editor] of this.editors) {
      const lines = links.filter((link) => link.dataset.file === file).map((link) => Number(link.dataset.line));
      if (lines.length && !this.edits) this.open(file);
      // Correcting one file does not clear what was found in another.
      if (this.editedFiles.has(file)) this.checkedLines.delete(file);
      else if (!this.edits) this.checkedLines.set(file, lines);
      editor.flag([...lines, ...(this.checkedLines.get(file) ?? [])]);
    }
  }

  open(file) {
    this.form.elements[`file:${file}`].closest("details").open = true;
  }

  follow(event) {
    const link = event.target.closest("a[data-file]");
    const editor = this.editors.get(link?.dataset.file);
    if (!editor) return;
    event.preventDefault();
    this.open(link.dataset.file);
    editor.goTo(Number(link.dataset.line));
    // The editor would stop with that line at the window's edge, where the buttons cover it.
    requestAnimationFrame(() => getSelection().focusNode?.parentElement?.scrollIntoView({ block: "center" }));
  }
}
