// The exercise's form, sent without a reload.
import { showUnreadable } from "./answers.js";
import { consoleHandlers, hasSomethingToSee, restartConsole } from "./console.js";
import { randomKey } from "./draft.js";
import {
  ask, button, byId, draft, form, handleForm, noticeOf, pause, post, postAndSave, RETRY_MILLISECONDS, showAddress,
  showErrorIn, tabs,
} from "./editor_page.js";
import { enhanceSteppers } from "./stepper.js";

const TERMS_MILLISECONDS = 60000;
const result = byId("result");
// Only the answer to the last press of Run or Submit is shown.
let lastPress = 0;

function markLine() {
  const { file, line } = result.querySelector(".result")?.dataset ?? {};
  tabs.mark(file, Number(line));
}

function textOfFiles() {
  return JSON.stringify(tabs.files.map((file) => file.textarea.value));
}

async function showError(answer) {
  byId("announce").textContent = "";
  await showErrorIn(result, answer);
  if (answer.unreadable) showUnreadable(answer.unreadable);
}

function showTerms(answer) {
  byId("terms").innerHTML = answer.terms;
  for (const name of ["assignment", "pass"]) form.elements[name].value = answer[name];
  form.dataset.target = `${form.dataset.slug}:${answer.assignment}`;
}

// Work that has a deadline asks for its terms when that passes, and now and then in case the teacher moves it.
async function followTerms() {
  for (;;) {
    const changesIn = byId("terms").querySelector("[data-changes-in]")?.dataset.changesIn;
    await pause(Math.min(TERMS_MILLISECONDS, changesIn ? 1000 * changesIn + 200 : Infinity));
    if (!form.isConnected) return;
    if (!byId("terms").querySelector("[data-changes-in]")) continue;
    const press = lastPress;
    const answer = await post("terms");
    if (answer.reopen) return byId("terms").replaceChildren(noticeOf(answer));
    if (answer.error) await pause(RETRY_MILLISECONDS);
    else if (press === lastPress) showTerms(answer);
  }
}

function showResult(answer, code, action) {
  const hadFocus = result.contains(document.activeElement);
  result.innerHTML = answer.result;
  if (!answer.pending) {
    showTerms(answer);
    byId("history").innerHTML = answer.history;
  }
  showAddress(answer.address);
  enhanceSteppers(result);
  if (textOfFiles() === code) markLine();
  const said = [...result.querySelectorAll("#verdict, .message")].map((part) => part.textContent);
  byId("announce").textContent = said.join(". ");
  if (hadFocus) result.querySelector("[data-move='1'], button")?.focus({ preventScroll: true });
  const isConsoleFirst = action === "run" && hasSomethingToSee();
  if (!answer.draft?.rival && !isConsoleFirst) result.querySelector(".replay, .message").scrollIntoView({ block: "nearest" });
}

async function grade(action) {
  const press = ++lastPress;
  result.firstElementChild?.setAttribute("aria-busy", "true");
  byId("announce").textContent = form.dataset.grading;
  const code = textOfFiles();
  const showInConsole = action === "run" ? restartConsole() : null;
  let answer = await postAndSave(action);
  showInConsole?.({ console: answer.console }); // An error is shown once, in the place of the result.
  if (action === "submit" && answer.error === form.dataset.offline) answer.error = form.dataset.notSubmitted;
  // The key stays until a submission is known to be stored, so that trying again after a lost reply costs no attempt.
  if (action === "submit" && !answer.error && press === lastPress) form.elements.request_key.value = randomKey();
  while (press === lastPress) {
    if (answer.error) return showError(answer);
    showResult(answer, code, action);
    if (!answer.pending) return;
    // The code is stored, so a server that is restarting will still grade it.
    const url = answer.pending;
    await pause(1000 * answer.pause);
    while ((answer = await ask(url)).outage) await pause(RETRY_MILLISECONDS);
  }
}

handleForm({ ...consoleHandlers, run: grade, submit: grade, save: () => draft.save() }, result);
button("save")?.toggleAttribute("hidden", true); // The draft is saved as it is typed.
// A verdict can come between the two clicks of a double click, and the second would then use another attempt.
button("submit").addEventListener("click", (event) => {
  if (event.detail > 1) event.preventDefault();
});
markLine();
followTerms();
