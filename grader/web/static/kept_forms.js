// Keeps, in this tab, what was typed in a form, and fills the form in again.
// A form that was sent is kept until a page says that the server has dealt with it, so a cut network or an expired
// login loses nothing. One that was left unsent comes back after a reload, Back or a change of language.
const { user, formHandled, restored } = document.body.dataset;
const SENT = `form:${user}:sent:`;
const LEFT = `form:${user}:left:`;
const NOT_KEPT = ["hidden", "password", "file", "submit", "button", "fieldset"];

function addressOf(form) {
  const action = form.querySelector("input[name=action]")?.value ?? "";
  return `${location.pathname}:${action}`;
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
  return Object.fromEntries(keptControls(form).map((control) => [nameOf(control), valueOf(control)]));
}

function changesOf(form, untouched) {
  return Object.fromEntries(Object.entries(valuesOf(form)).filter(([name, value]) => value !== untouched[name]));
}

function isChanged(form, untouched) {
  return Object.keys(changesOf(form, untouched)).length > 0;
}

function take(key) {
  const kept = sessionStorage.getItem(key);
  sessionStorage.removeItem(key);
  return JSON.parse(kept);
}

function fillIn(form, values) {
  for (const control of keptControls(form).filter((kept) => nameOf(kept) in values)) {
    control[control.type === "checkbox" ? "checked" : "value"] = values[nameOf(control)];
  }
}

function sayFilledIn(form) {
  const notice = Object.assign(document.createElement("p"), { className: "notice warn", textContent: restored });
  notice.setAttribute("role", "status");
  form.before(notice);
  form.closest("details")?.setAttribute("open", "");
}

// Somebody who left a form and later follows a link to it expects a fresh one.
function isReturningToPage() {
  const [navigation] = performance.getEntriesByType("navigation");
  if (navigation?.type !== "navigate") return true;
  return document.referrer !== "" && new URL(document.referrer).pathname === location.pathname;
}

function lookAfter(form) {
  const untouched = valuesOf(form);
  const address = addressOf(form);
  const [sent, left] = [take(SENT + address), take(LEFT + address)];
  if (left && isReturningToPage()) fillIn(form, left);
  else if (sent) fillIn(form, sent);
  if (isChanged(form, untouched)) sayFilledIn(form);

  let wasSent = false;
  form.addEventListener("input", () => (wasSent = false));
  form.addEventListener("submit", () => {
    wasSent = true;
    if (isChanged(form, untouched)) sessionStorage.setItem(SENT + address, JSON.stringify(valuesOf(form)));
  });
  // Only the changes are kept, so that what a colleague has stored meanwhile shows in the other fields.
  addEventListener("pagehide", () => {
    if (wasSent || !form.isConnected || !isChanged(form, untouched)) return;
    sessionStorage.setItem(LEFT + address, JSON.stringify(changesOf(form, untouched)));
  });
}

// With nobody logged in, the form that was dealt with is the login's own, and the kept ones are still needed.
if (user) {
  for (const key of Object.keys(sessionStorage)) {
    const isStillNeeded = key.startsWith(LEFT) || (key.startsWith(SENT) && !formHandled);
    if (!isStillNeeded) sessionStorage.removeItem(key);
  }
  document.querySelectorAll("form[method=post]:not([data-not-kept])").forEach(lookAfter);
}
