// Puts CodeMirror over a <textarea>, which stays the form's field.
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { SQLite } from "@codemirror/lang-sql";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Compartment, EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

// A paper of several files is downloaded as a zip, which must be made even when the server does not answer.
export { strToU8, zipSync } from "fflate";

// The classes are Pygments' own, so one stylesheet colours the editor and the listings.
const colours = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.string, class: "s" },
  { tag: tags.number, class: "mi" },
  { tag: tags.comment, class: "c1" },
  { tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)], class: "nf" },
]);

const markLine = StateEffect.define();
const marked = StateField.define({
  create: () => Decoration.none,
  update(marks, change) {
    const effect = change.effects.find((each) => each.is(markLine));
    if (!effect) return change.docChanged ? Decoration.none : marks;
    if (!effect.value) return Decoration.none;
    return Decoration.set(Decoration.line({ class: "marked" }).range(change.state.doc.line(effect.value).from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

// A teacher corrects several lines in turn, so these marks follow their lines through edits.
const flagLines = StateEffect.define();
const flagged = StateField.define({
  create: () => Decoration.none,
  update(flags, change) {
    const effect = change.effects.find((candidate) => candidate.is(flagLines));
    if (!effect) return flags.map(change.changes);
    const flag = Decoration.line({ class: "marked" });
    return Decoration.set(effect.value.map((line) => flag.range(change.state.doc.line(line).from)), true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

// Left to itself, Chromium carries the replaced text's colour over as an inline style, which our policy forbids.
const typingOverSelection = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data || view.state.selection.main.empty || view.state.readOnly) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

const languages = { python: pythonLanguage, sql: [SQLite.language, EditorView.lineWrapping] };

// The language is the option `language`, or else the field's `data-language`: "python", "sql" or "text".
// Plain text is neither coloured nor indented, and its long lines wrap.
export function enhance(textarea, { nonce, onRun, isPython = true, language = textarea.dataset.language }) {
  language ||= isPython ? "python" : "text";
  const readOnly = new Compartment();
  const view = new EditorView({
    doc: textarea.value,
    extensions: [
      EditorView.cspNonce.of(nonce),
      EditorView.contentAttributes.of({
        "aria-labelledby": textarea.labels[0].id,
        "aria-describedby": textarea.getAttribute("aria-describedby"),
        tabindex: "0",
      }),
      EditorView.updateListener.of((update) => {
        if (!update.docChanged) return;
        textarea.value = update.state.doc.toString();
        textarea.dispatchEvent(new Event("input"));
      }),
      EditorState.tabSize.of(4),
      indentUnit.of("    "),
      keymap.of([
        { key: "Mod-Enter", run: () => (onRun(), true) },
        { key: "Tab", run: indentMore, shift: indentLess },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      languages[language] ?? EditorView.lineWrapping,
      syntaxHighlighting(colours),
      highlightSpecialChars(),
      lineNumbers(),
      history(),
      indentOnInput(),
      bracketMatching(),
      readOnly.of([]),
      marked,
      flagged,
      typingOverSelection,
    ],
  });
  textarea.after(view.dom);
  textarea.hidden = true;
  const known = (line) => (line >= 1 ? Math.min(line, view.state.doc.lines) : null);
  return {
    replace: (text) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } }),
    setReadOnly: (isReadOnly) => view.dispatch({ effects: readOnly.reconfigure(EditorState.readOnly.of(isReadOnly)) }),
    mark: (line) => view.dispatch({ effects: markLine.of(known(line)) }),
    flag: (lines) => view.dispatch({ effects: flagLines.of([...new Set(lines.map(known).filter(Boolean))]) }),
    // This puts a paragraph below the cursor's line, or at the end if the cursor was never placed.
    insertParagraph(text) {
      const { doc, selection } = view.state;
      const end = selection.main.head ? doc.lineAt(selection.main.head).to : doc.length;
      const insert = `\n\n${text}\n`;
      view.dispatch({ changes: { from: end, insert }, selection: { anchor: end + insert.length }, scrollIntoView: true });
      view.focus();
    },
    goTo(line) {
      view.dispatch({ selection: { anchor: view.state.doc.line(known(line) ?? 1).to }, scrollIntoView: true });
      view.focus();
    },
  };
}
