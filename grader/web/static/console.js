// The console under an editor, used without a reload.
import { ConsoleLine } from "./console_line.js";
import { ask, byId, form, pause, post, RETRY_MILLISECONDS, showAddress, showErrorIn } from "./editor_page.js";
import { enhanceSteppers } from "./stepper.js";

const PAUSE_MILLISECONDS = 100;
// An answer that comes sooner than this is not announced as running.
const RUNNING_AFTER_MILLISECONDS = 400;
const [panel, exchanges, field, errors] = ["console", "exchanges", "line", "console-error"].map(byId);
const status = byId("console-status");
const whileWaiting = [...form.querySelectorAll("[data-while-waiting]")];
const isWaiting = () => !whileWaiting[0].hidden;

let line = null;
// Only the answer to the last request is shown. Run may be pressed while an earlier one is still at work.
let lastRequest = 0;
let isBusy = false;
let runningTimer = null;
// The lines that were sent while the console was busy. They go in turn.
let typedAhead = [];

function setBusy(busy) {
  isBusy = busy;
  panel.toggleAttribute("data-busy", busy);
  clearTimeout(runningTimer);
  status.textContent = "";
  if (busy) runningTimer = setTimeout(() => (status.textContent = panel.dataset.running), RUNNING_AFTER_MILLISECONDS);
}

function showPrompt(prompt) {
  const waits = prompt !== null;
  const hadFocus = whileWaiting.includes(document.activeElement);
  for (const button of whileWaiting) button.hidden = !waits;
  byId("line-prompt").textContent = prompt ?? panel.dataset.prompt;
  field.setAttribute("aria-label", waits ? panel.dataset.answerLabel : panel.dataset.label);
  if (hadFocus) field.focus();
}

function show(state) {
  if (String(state.id ?? "") !== form.elements.console.value) exchanges.replaceChildren();
  form.elements.console.value = state.id ?? "";
  form.elements.console_turn.value = state.turn;
  showAddress();
  const added = document.createElement("div");
  added.innerHTML = state.exchanges;
  enhanceSteppers(added);
  exchanges.append(...added.children);
  if (exchanges.firstElementChild) byId("screen").tabIndex = 0;
  else byId("screen").removeAttribute("tabindex");
  byId("screen").scrollTop = 0; // The screen is laid out from its end.
  byId("console-broken").hidden = !state.is_broken;
  showPrompt(state.prompt);
}

// This shows an answer, and those that follow until the console has done. It says whether all went well.
async function follow(request, answer) {
  while (request === lastRequest) {
    if (answer.console) show(answer.console);
    const url = answer.console?.pending;
    if (answer.error) showErrorIn(errors, answer);
    if (!url) {
      setBusy(false);
      return !errors.firstChild;
    }
    await pause(PAUSE_MILLISECONDS);
    while ((answer = await ask(url)).outage && request === lastRequest) await pause(RETRY_MILLISECONDS);
  }
  return false;
}

function startRequest() {
  setBusy(true);
  errors.replaceChildren();
  return ++lastRequest;
}

function sendWhatWasTypedAhead() {
  if (typedAhead.length) sendText("line", typedAhead.shift());
}

// Lines that were not run are never lost: the first goes back in the field, and all are in the history.
function giveBack(lines) {
  typedAhead = [];
  for (const text of lines) line.remember(text);
  if (!field.value && lines.length) line.show(lines[0]);
}

async function sendText(action, typed) {
  const isEntry = action === "line" && !isWaiting();
  const text = isEntry ? typed.trimEnd() : typed;
  if (isEntry && !text) return sendWhatWasTypedAhead();
  if (isEntry) line.remember(text);
  const request = startRequest();
  if (await follow(request, await post(action, { line: text }))) {
    if (document.activeElement === field) field.scrollIntoView({ block: "nearest" });
    sendWhatWasTypedAhead();
  } else if (request === lastRequest) {
    giveBack([text, ...typedAhead].filter(Boolean));
  }
}

function send(action) {
  if (action === "line") field.focus();
  if (!isBusy) sendText(action, action === "line" ? line.take() : "");
  else if (action === "line" && field.value) typedAhead.push(line.take()); // A double Enter sends no empty answer.
}

export const consoleHandlers = { line: send, interrupt: send, end_of_input: send };

// Call this when Run is pressed. It returns the function that takes the server's answer.
export function restartConsole() {
  const request = startRequest();
  giveBack(typedAhead);
  return async (answer) => {
    const wentWell = (await follow(request, answer)) && answer.console;
    if (request !== lastRequest) return;
    if (!wentWell) return giveBack(typedAhead);
    if (isWaiting()) field.focus({ preventScroll: true });
    if (hasSomethingToSee()) panel.querySelector(".terminal").scrollIntoView({ block: "nearest" });
    sendWhatWasTypedAhead();
  };
}

export function hasSomethingToSee() {
  return isWaiting() || exchanges.querySelector(".printed, figure, table") !== null;
}

function start() {
  line = new ConsoleLine(field, {
    typedLines: [...exchanges.querySelectorAll(".entry kbd")].map((typed) => typed.textContent),
    send: () => send("line"),
    takesPython: () => !panel.classList.contains("sql") && !isWaiting(),
  });
  field.addEventListener("keydown", (event) => {
    const action = { c: "interrupt", d: "end_of_input" }[event.key];
    const isCopying = field.selectionStart !== field.selectionEnd || String(getSelection()) !== "";
    if (!action || !event.ctrlKey || !isWaiting() || isCopying) return;
    event.preventDefault();
    send(action);
  });
  // A drawing's slider stands in the editor's form, where Enter would press Run.
  exchanges.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
  });
  for (const button of panel.querySelectorAll("[data-recall]")) {
    button.hidden = false;
    button.addEventListener("click", () => line.recall(Number(button.dataset.recall)));
  }
  byId("line-keys").hidden = false;
  const pendingAtLoad = status.dataset.pending;
  if (pendingAtLoad) {
    const request = startRequest();
    ask(pendingAtLoad).then((answer) => follow(request, answer));
  }
}

// An exercise with no code has no console.
if (panel) start();
