// Saves an editor's text on the server as it is typed. The students' editor and the teachers' both use this.
import { dropLeftover, keepLeftover, leftoversAtLoad, sendDraft } from "./leftovers.js";
import { leaveToNextUser } from "./next_user.js";

const QUIET_MILLISECONDS = 500;
const RETRY_MILLISECONDS = 3000;
const byId = (id) => document.getElementById(id);

export function randomKey() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

// This offers a text or some bytes as a file, with no help from the server.
export function download(name, content) {
  const address = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
}

export class Draft {
  // `editors` maps the name of each field to the function that puts a text in it.
  constructor(form, editors) {
    this.form = form;
    this.editors = editors;
    // These count the edits that were made in this page, and those of them that the server has.
    this.turn = 0;
    this.savedTurn = 0;
    // The turn at which the server last put a text in the editors. Answers about earlier turns mean nothing any more.
    this.shownTurn = 0;
    this.savedTurnOnLeaving = Infinity;
    this.timer = null;
    this.sending = null;
    this.hasFailed = false;
    this.isKeptInBrowser = true;
    this.isShowingServerText = false;

    form.elements.editor.value = randomKey();
    for (const control of form.elements) {
      if (editors.has(control.name)) control.addEventListener("input", () => this.noteEdit());
    }
    addEventListener("pagehide", () => {
      // The next page was asked for before that text was saved, so it may show an older one.
      if (this.savedTurnOnLeaving < this.turn && form.isConnected) this.keepInBrowser();
      this.sendAtOnce();
    });
    document.addEventListener("visibilitychange", () => this.sendAtOnce());
    addEventListener("beforeunload", (event) => {
      this.savedTurnOnLeaving = this.savedTurn;
      if (this.isUnsaved && (this.hasFailed || !this.isKeptInBrowser)) event.preventDefault();
    });
    leftoversAtLoad.then((leftovers) => leftovers.forEach((leftover) => this.takeLeftover(leftover)));
  }

  get isUnsaved() {
    return this.savedTurn < this.turn && this.form.isConnected;
  }

  get hasRival() {
    return !byId("rival").hidden;
  }

  valueOfField(name) {
    return this.form.elements[name].value;
  }

  fields() {
    const names = ["pass", "editor", "seen", "turn", ...this.editors.keys()];
    return Object.fromEntries(names.map((name) => [name, this.valueOfField(name)]));
  }

  keepInBrowser() {
    const user = document.body.dataset.user;
    this.isKeptInBrowser = keepLeftover({ user, target: this.form.dataset.target, fields: this.fields() });
  }

  startTurn() {
    this.turn += 1;
    this.form.elements.turn.value = this.turn;
  }

  noteEdit() {
    if (this.isShowingServerText) return;
    this.startTurn();
    this.keepInBrowser();
    if (!this.hasFailed) byId("saved").textContent = this.form.dataset.saving;
    this.timer ??= setTimeout(() => this.save(), QUIET_MILLISECONDS);
  }

  // This resolves once all that is typed is on the server, or has failed to get there. It says which.
  async save() {
    clearTimeout(this.timer);
    this.timer = null;
    while (this.sending) await this.sending;
    if (!this.isUnsaved) return true;
    await (this.sending = this.send());
    this.sending = null;
    if (this.isUnsaved) {
      this.timer ??= setTimeout(() => this.save(), this.hasFailed ? RETRY_MILLISECONDS : QUIET_MILLISECONDS);
    }
    return !this.hasFailed;
  }

  sendAtOnce() {
    if (this.isUnsaved) this.send();
  }

  async send() {
    const turn = this.turn;
    const answer = await sendDraft(this.fields());
    if (!this.form.isConnected) return;
    if (answer?.is_another_user) leaveToNextUser();
    else if (answer && !answer.error) this.confirm(turn, answer);
    else if (turn > this.savedTurn) this.showFailure(answer);
  }

  showFailure(answer) {
    this.hasFailed = true;
    byId("saved").textContent = this.form.dataset.unsaved;
    byId("unsaved-cause").textContent = answer?.error ?? this.form.dataset.offline;
    byId("unsaved-log-in").hidden = !answer?.log_in;
    byId("unsaved").hidden = false;
  }

  // The server has the text of that turn. `answer` says which version that is, and whether this page was out of date.
  confirm(turn, answer) {
    if (turn < this.shownTurn || !this.form.isConnected) return;
    // Only one answer tells of a conflict, and a later one may have overtaken it.
    if (answer.rival) this.offer("rival", answer.rival);
    if (turn < this.savedTurn) return;
    this.savedTurn = turn;
    this.hasFailed = false;
    this.form.elements.seen.value = answer.seen;
    if (answer.pass) this.form.elements.pass.value = answer.pass;
    byId("unsaved").hidden = true;
    if (this.isUnsaved) return this.keepInBrowser();
    dropLeftover(this.form.elements.editor.value);
    if (turn) byId("saved").textContent = this.form.dataset.saved;
  }

  // This shows a notice, whose button brings back that version.
  offer(noticeId, versionId) {
    const notice = byId(noticeId);
    notice.querySelector("button[value^=earlier]").value = `earlier:${versionId}`;
    if (!notice.hidden) return;
    notice.hidden = false;
    notice.scrollIntoView({ block: "nearest" });
  }

  // This puts in the editors texts that the server has already, as the version `seen`.
  show(texts, seen) {
    this.isShowingServerText = true;
    for (const [name, showText] of this.editors) {
      if (name in texts && texts[name] !== this.valueOfField(name)) showText(texts[name]);
    }
    this.isShowingServerText = false;
    this.startTurn();
    this.shownTurn = this.turn;
    this.confirm(this.turn, { seen });
  }

  // An earlier page left this text unsaved, and the server got it only after it had made this page.
  takeLeftover({ target, fields, answer }) {
    if (target !== this.form.dataset.target) return;
    if (answer.aside) this.offer("aside", answer.aside);
    else if (!answer.rival && this.turn === this.shownTurn) this.show(fields, answer.seen);
  }
}
