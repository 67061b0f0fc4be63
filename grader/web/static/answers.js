// The fields of the questions. They stand in the prompt, and belong to the editor's form.
export const ANSWER_PREFIX = "answer:";
const DECIMAL_COMMA = /^\s*[-+]?\d+,\d+\s*$/;

class Answer {
  constructor(fieldset) {
    this.fieldset = fieldset;
    this.name = fieldset.dataset.question;
    this.field = ANSWER_PREFIX + this.name;
    this.isChoice = fieldset.dataset.kind === "choice";
    this.controls = [...fieldset.querySelectorAll("input:not([type=hidden]), textarea")];
    this.isReadOnly = false;

    fieldset.addEventListener("input", () => this.check());
    for (const control of this.controls.filter((control) => control.matches("input"))) {
      // Enter would press the form's first button.
      control.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
      // A box cannot be read-only, and a disabled one would be left out of the form.
      control.addEventListener("click", (event) => this.isReadOnly && event.preventDefault());
    }
  }

  // This is a list of options for a choice, and a text for any other question.
  get value() {
    if (!this.isChoice) return this.controls[0].value;
    return this.controls.filter((box) => box.checked).map((box) => box.value);
  }

  canShow(value) {
    if (!value.length) return true;
    if (Array.isArray(value) !== this.isChoice) return false;
    if (this.isChoice) return value.every((option) => this.controls.some((box) => box.value === option));
    return this.controls[0].matches("textarea") || !value.includes("\n");
  }

  show(value) {
    if (this.isChoice) for (const box of this.controls) box.checked = value.includes(box.value);
    else this.controls[0].value = value;
    this.check();
  }

  check() {
    const commaAdvice = this.controls[0]?.dataset.comma;
    this.tell(commaAdvice && DECIMAL_COMMA.test(this.value) ? commaAdvice : "");
  }

  tell(reason) {
    const notice = this.fieldset.querySelector(".reason");
    const text = reason.replaceAll("`", "");
    if (notice.textContent !== text) notice.textContent = text; // A screen reader would say it again at each key.
    for (const control of this.controls) control.setAttribute("aria-invalid", Boolean(reason));
  }

  setReadOnly(isReadOnly) {
    this.isReadOnly = isReadOnly;
    for (const control of this.controls) {
      if (this.isChoice) control.setAttribute("aria-disabled", isReadOnly);
      else control.readOnly = isReadOnly;
    }
  }
}

export const answers = [...document.querySelectorAll("fieldset[data-question]")].map((fieldset) => new Answer(fieldset));

// `reasons` says, by question, why the server could not read an answer.
export function showUnreadable(reasons) {
  const refused = answers.filter((answer) => Object.hasOwn(reasons, answer.name));
  for (const answer of refused) answer.tell(reasons[answer.name]);
  refused[0]?.controls[0].focus({ preventScroll: true });
  refused[0]?.fieldset.scrollIntoView({ block: "center" });
}

// The draft's state is shown by the editor, which may be far away. So it is repeated under the answer last typed.
function repeatSavedState(original) {
  let copy = null;
  document.addEventListener("input", ({ target }) => {
    if (copy) copy.textContent = "";
    copy = target.closest("fieldset[data-question]")?.querySelector(".saved");
    if (copy) copy.textContent = original.textContent;
  }, { capture: true });
  new MutationObserver(() => copy && (copy.textContent = original.textContent)).observe(original, { childList: true });
}

if (answers.length) repeatSavedState(document.getElementById("saved"));
