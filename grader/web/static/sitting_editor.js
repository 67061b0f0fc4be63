// The editor in a sitting. It locks at the bell, in a pause and after a move, and saves what was typed until then.
import { byId, draft, form, lock, unlock } from "./editor_page.js";
import { element, followClock } from "./sitting_clock.js";

const LAST_SECONDS = 300;
const ELSEWHERE = ["elsewhere", "asking"];
const firstPass = form.elements.pass.value;
let isLocked = false;
let isLeaving = false;

function reasonToLock(standing, seconds) {
  if (ELSEWHERE.includes(standing)) return "elsewhere";
  if (standing === "paused") return "paused";
  return standing === "working" && seconds > 0 ? null : "bell";
}

// A save after the bell is answered with the pass of a closed page. If the teacher then reopens, the text must count again.
function goOn() {
  unlock();
  if (form.elements.pass.value === firstPass) return;
  form.elements.pass.value = firstPass;
  draft.noteEdit();
}

function setLocked(mustLock) {
  if (mustLock === isLocked) return;
  isLocked = mustLock;
  if (mustLock) lock();
  else goOn();
  for (const button of form.querySelectorAll("button[value=run], button[value=submit]")) button.disabled = mustLock;
  // On a busy server or a poor network, the answer to an earlier save may come only after the grace.
  if (draft.sending) draft.sendAtOnce();
  draft.save();
}

function show(standing, seconds, isServerSilent) {
  const reason = reasonToLock(standing, seconds);
  setLocked(reason !== null);
  document.body.classList.toggle("is-paused", reason === "paused");
  for (const name of ["paused", "bell", "elsewhere"]) byId(`clock-${name}`).hidden = reason !== name;
  byId("clock-last-minutes").hidden = reason !== null || seconds > LAST_SECONDS;
  byId("clock-links").hidden = reason !== null;
  // The page stays for as long as it holds text that the server does not have.
  const isDoneHere = standing === "ended" || reason === "elsewhere";
  if (isDoneHere && !isServerSilent && !draft.isUnsaved && !isLeaving) {
    isLeaving = true;
    location.replace(element.dataset.page);
  }
}

// A locked page can still give its text as a file.
function refuseWhileLocked(event) {
  if (!isLocked || event.target !== form || event.submitter?.value === "download") return;
  event.preventDefault();
  event.stopPropagation();
}

async function saveThenFollow(event) {
  event.preventDefault();
  const address = event.currentTarget.href;
  if (await draft.save()) location.assign(address);
  else byId("unsaved").scrollIntoView({ block: "center" });
}

document.addEventListener("submit", refuseWhileLocked, { capture: true });
for (const link of element.querySelectorAll("[data-saves-first]")) link.addEventListener("click", saveThenFollow);
followClock(show);
