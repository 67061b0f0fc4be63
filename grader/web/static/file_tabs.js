// The editors of a student's files, and the data files beside them, as tabs.
import { enhance } from "./vendor/editor.js";

export const MAIN = "main.py";
const FILE_PREFIX = "file:";

export const isFileField = (field) => field === "code" || field.startsWith(FILE_PREFIX);

export class FileTabs {
  // `ask` gets a data file's view from the server.
  constructor(form, { nonce, onRun, ask }) {
    this.ask = ask;
    // Each file has its `name`, its `textarea`, its `editor` and its `panel`.
    this.files = [...form.querySelectorAll("textarea")]
      .filter((textarea) => isFileField(textarea.name))
      .map((textarea) => ({
        name: textarea.name === "code" ? MAIN : textarea.name.slice(FILE_PREFIX.length),
        textarea,
        editor: enhance(textarea, { nonce, onRun }),
        panel: textarea.closest(".file-panel"),
      }));
    this.tabs = [...form.querySelectorAll("[role=tab]")];
    if (this.tabs.length) this.showAsTabs(this.tabs[0].parentElement);
  }

  panelOf(tab) {
    return document.getElementById(tab.getAttribute("aria-controls"));
  }

  showAsTabs(list) {
    for (const tab of this.tabs) {
      const panel = this.panelOf(tab);
      panel.setAttribute("role", "tabpanel");
      panel.setAttribute("aria-labelledby", tab.id);
      panel.querySelector(".file-label")?.classList.add("unseen");
      tab.addEventListener("click", () => this.open(panel));
    }
    list.addEventListener("keydown", (event) => this.moveWithKey(event));
    list.hidden = false;
    this.open(this.panelOf(this.tabs[0]));
  }

  moveWithKey(event) {
    const index = this.tabs.indexOf(event.target);
    const wanted = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (wanted === undefined || event.altKey) return;
    event.preventDefault();
    const tab = this.tabs.at(wanted % this.tabs.length);
    this.open(this.panelOf(tab));
    tab.focus();
  }

  open(panel) {
    for (const tab of this.tabs) {
      const isOpen = this.panelOf(tab) === panel;
      tab.setAttribute("aria-selected", isOpen);
      tab.tabIndex = isOpen ? 0 : -1;
      this.panelOf(tab).hidden = !isOpen;
    }
    if (panel?.dataset.download && !panel.dataset.isLoaded) this.load(panel);
  }

  // A data file is fetched when its tab is first opened. If that fails, the next opening tries again.
  async load(panel) {
    panel.dataset.view ??= panel.querySelector("a").href;
    const answer = await this.ask(panel.dataset.view);
    if (answer.error) {
      panel.replaceChildren(Object.assign(document.createElement("p"), { className: "notice bad", textContent: answer.error }));
      return;
    }
    panel.innerHTML = answer.view;
    panel.dataset.isLoaded = "yes";
  }

  // This is the file whose tab is open, if that is not a data file's.
  get current() {
    return this.files.find((file) => !file.panel?.hidden);
  }

  // A report names no file when it means the main one.
  named(name) {
    return this.files.find((file) => file.name === (name || MAIN));
  }

  goTo(name, line) {
    const file = this.named(name);
    if (!file) return;
    this.open(file.panel);
    file.editor.goTo(line);
  }

  mark(name, line) {
    for (const file of this.files) file.editor.mark(file === this.named(name) ? line : 0);
  }
}
