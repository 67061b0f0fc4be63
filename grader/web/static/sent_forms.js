// Keeps, in this tab, what a form held when it was sent, until a page says that the server has dealt with it.
// So a cut network or an expired login loses nothing: the form is filled in again when it is next shown.
const { user, formHandled, restored } = document.body.dataset;
const PREFIX = `form:${user}:`;
const NOT_KEPT = ["hidden", "password", "file", "submit", "button", "fieldset"];

function keyOf(form) {
  const action = form.querySelector("input[name=action]")?.value ?? "";
  return `${PREFIX}${location.pathname}:${action}`;
}

// The form's key is kept too: if only the reply was lost, sending the form again then leads to the first result.
function keptControls(form) {
  const isTyped = (control) => control.name && !NOT_KEPT.includes(control.type);
  return [...form.elements].filter((control) => isTyped(control) || control.name === "form_key");
}

function nameOf(control) {
  return control.type === "checkbox" ? `${control.name}=${control.value}` : control.name;
}

function valuesOf(form) {
  const valueOf = (control) => (control.type === "checkbox" ? control.checked : control.value);
  return JSON.stringify(Object.fromEntries(keptControls(form).map((control) => [nameOf(control), valueOf(control)])));
}

function restore(form, values) {
  for (const control of keptControls(form).filter((kept) => nameOf(kept) in values)) {
    control[control.type === "checkbox" ? "checked" : "value"] = values[nameOf(control)];
  }
  const notice = Object.assign(document.createElement("p"), { className: "notice warn", textContent: restored });
  notice.setAttribute("role", "status");
  form.before(notice);
  form.closest("details")?.setAttribute("open", "");
}

// With nobody logged in, the form that was dealt with is the login's own, and the kept ones are still needed.
for (const key of user ? Object.keys(sessionStorage) : []) {
  const isAnotherUsers = !key.startsWith(PREFIX);
  if (formHandled || isAnotherUsers) sessionStorage.removeItem(key);
}

for (const form of user ? document.querySelectorAll("form[method=post]:not([data-not-kept])") : []) {
  const untouched = valuesOf(form);
  const kept = sessionStorage.getItem(keyOf(form));
  if (kept && kept !== untouched) restore(form, JSON.parse(kept));
  sessionStorage.removeItem(keyOf(form));
  form.addEventListener("submit", () => {
    if (valuesOf(form) !== untouched) sessionStorage.setItem(keyOf(form), valuesOf(form));
  });
}
