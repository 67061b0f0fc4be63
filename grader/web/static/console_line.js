// The console's field: when Enter sends it, how a block is indented, and the history of typed lines.
const INDENT = "    ";
const STRING_OR_COMMENT = /("""|''')[^]*?\1|"(?!"")(?:\\.|[^"\\\n])*"|'(?!'')(?:\\.|[^'\\\n])*'|#.*/g;

// This says whether Python's own prompt would ask for another line. The server decides what the text means.
function isUnfinished(text) {
  const code = text.replace(STRING_OR_COMMENT, (token) => (token.startsWith("#") ? "" : "0"));
  if (/"""|'''/.test(code)) return true;
  const lastLine = text.slice(text.lastIndexOf("\n") + 1);
  if (!lastLine.trim()) return false; // An empty line ends a block, and is the way out of a bracket left open.
  const openBrackets = code.split(/[([{]/).length - code.split(/[)\]}]/).length;
  return openBrackets > 0 || /\\$/.test(code) || /:\s*$|^@/m.test(code);
}

export class ConsoleLine {
  // `send` is called when Enter ends the text. `takesPython` says whether that may be a block.
  constructor(field, { typedLines, send, takesPython }) {
    this.field = field;
    this.history = typedLines;
    // The place in the history, and what was being typed before the user went up from its end.
    this.place = typedLines.length;
    this.unsent = "";
    field.addEventListener("input", () => this.fit());
    field.addEventListener("keydown", (event) => {
      if (event.isComposing || event.altKey) return;
      if (event.key === "Enter") this.onEnter(event, send, takesPython());
      else if (event.key === "Backspace") this.onBackspace(event);
      else if (event.key === "ArrowUp" || event.key === "ArrowDown") this.onArrow(event);
    });
    this.fit();
  }

  get beforeCursor() {
    return this.field.value.slice(0, this.field.selectionStart);
  }

  fit() {
    this.field.rows = Math.min(12, this.field.value.split("\n").length);
  }

  show(text) {
    this.field.value = text;
    this.fit();
  }

  // This empties the field, and returns what it held.
  take() {
    const text = this.field.value;
    this.show("");
    this.place = this.history.length;
    return text;
  }

  remember(text) {
    if (text !== this.history.at(-1)) this.history.push(text);
    this.place = this.history.length;
  }

  recall(by) {
    const place = this.place + by;
    if (place < 0 || place > this.history.length) return;
    if (this.place === this.history.length) this.unsent = this.field.value;
    this.place = place;
    this.show(this.history[place] ?? this.unsent);
  }

  onEnter(event, send, isPython) {
    event.preventDefault();
    if (event.repeat) return;
    const isForced = event.ctrlKey || event.metaKey;
    if (isForced || !(event.shiftKey || (isPython && isUnfinished(this.field.value)))) return send();
    const line = this.beforeCursor.split("\n").at(-1);
    const indentation = line.match(/^ */)[0] + (isPython && /:\s*$/.test(line) ? INDENT : "");
    this.field.setRangeText(`\n${indentation}`, this.field.selectionStart, this.field.selectionEnd, "end");
    this.fit();
  }

  onBackspace(event) {
    const { selectionStart, selectionEnd } = this.field;
    if (selectionStart !== selectionEnd || !/(^|\n)( {4})+$/.test(this.beforeCursor)) return;
    event.preventDefault();
    this.field.setRangeText("", selectionStart - INDENT.length, selectionStart, "end");
  }

  // Inside a block, the arrows move between its lines.
  onArrow(event) {
    const isUp = event.key === "ArrowUp";
    const textThatWay = isUp ? this.beforeCursor : this.field.value.slice(this.field.selectionEnd);
    if (event.shiftKey || textThatWay.includes("\n")) return;
    event.preventDefault();
    this.recall(isUp ? -1 : 1);
  }
}
