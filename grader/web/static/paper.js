// A student's paper, which is their files and their answers: its draft, and its download.
import { ANSWER_PREFIX, answers } from "./answers.js";
import { download, Draft } from "./draft.js";
import { isFileField, MAIN } from "./file_tabs.js";
import { strToU8, zipSync } from "./vendor/editor.js";

const DATA_PATIENCE_MILLISECONDS = 10000;

export class PaperDraft extends Draft {
  constructor(form, files) {
    super(form, new Map([
      ...files.map((file) => [file.textarea.name, file.editor.replace]),
      ...answers.map((answer) => [answer.field, (value) => answer.show(value)]),
    ]));
    this.isReloading = false;
  }

  valueOfField(name) {
    return answers.find((answer) => answer.field === name)?.value ?? super.valueOfField(name);
  }

  fields() {
    return { ...super.fields(), choice: answers.filter((answer) => answer.isChoice).map((answer) => answer.name) };
  }

  // A version from before the exercise changed may have other files, questions or options than this page.
  canShow(fields) {
    const hasEveryFile = [...this.editors.keys()].filter(isFileField).every((name) => name in fields);
    return hasEveryFile && Object.entries(fields).every(([name, value]) => {
      if (!isFileField(name) && !name.startsWith(ANSWER_PREFIX)) return true;
      if (!this.editors.has(name)) return !value.length;
      return answers.find((answer) => answer.field === name)?.canShow(value) ?? true;
    });
  }

  show(fields, seen) {
    const blanks = Object.fromEntries(answers.map((answer) => [answer.field, answer.isChoice ? [] : ""]));
    if (this.canShow(fields)) return super.show({ ...blanks, ...fields }, seen);
    // The server makes a page with a field for each part of that version. This one must save nothing over it.
    super.show({}, seen);
    this.isReloading = true;
    location.reload();
  }

  noteEdit() {
    if (!this.isReloading) super.noteEdit();
  }
}

async function fetchBytes(address) {
  try {
    const response = await fetch(address, { redirect: "error", signal: AbortSignal.timeout?.(DATA_PATIENCE_MILLISECONDS) });
    return response.ok ? new Uint8Array(await response.arrayBuffer()) : null;
  } catch {
    return null;
  }
}

// Only the data files need the server. This says whether the download is whole.
export async function downloadPaper(form, files) {
  const { fileName, mainName } = form.dataset;
  if (!form.hasAttribute("data-is-zipped")) {
    download(fileName, files[0].textarea.value);
    return true;
  }
  const panels = [...form.querySelectorAll(".file-panel[data-download]")];
  const data = await Promise.all(panels.map(async ({ dataset }) => [dataset.name, await fetchBytes(dataset.download)]));
  const entries = Object.fromEntries(data.filter(([, bytes]) => bytes));
  for (const file of files) entries[file.name === MAIN ? mainName : file.name] = strToU8(file.textarea.value);
  const given = answers.filter((answer) => answer.value.length).map((answer) => [answer.name, answer.value]);
  if (answers.length) entries["answers.json"] = strToU8(`${JSON.stringify(Object.fromEntries(given), null, 2)}\n`);
  download(fileName, zipSync(entries));
  return data.every(([, bytes]) => bytes);
}
