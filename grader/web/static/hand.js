// A student's hand: raised and lowered without a reload, and followed for as long as it is raised.
import { ask, byId, draft, form, noticeOf, pause } from "./editor_page.js";
import { leaveToNextUser } from "./next_user.js";

const POLL_MILLISECONDS = 3000;
const PATIENCE_MILLISECONDS = 20000;
// After this long with no news, the server has lowered the hand.
const ABSENCE_MILLISECONDS = 600000;
const hand = byId("hand");
// What the server last sent for each part. A part that it has not changed keeps its focus and what was typed in it.
const lastSent = new Map();
// An answer to a poll means nothing if a button was pressed since it was asked for.
let presses = 0;
let isSending = false;
let isFollowing = false;
let notice = null;

const isRaised = () => Boolean(hand.isConnected && hand.querySelector("[data-raised]"));

// Without this script, these controls belong to the editor's form.
function leaveEditorsForm() {
  for (const control of document.querySelectorAll(".hand [form]")) control.removeAttribute("form");
}

function request(options = {}) {
  const query = new URLSearchParams({ assignment: form.elements.assignment.value });
  for (const box of document.querySelectorAll(".hand[data-checkpoint]")) query.append("checkpoint", box.dataset.checkpoint);
  return ask(`${hand.dataset.address}?${query}`, { ...options, signal: AbortSignal.timeout?.(PATIENCE_MILLISECONDS) });
}

function showParts(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const fallback of page.querySelectorAll("noscript")) fallback.remove();
  for (const fresh of page.querySelectorAll("[data-hand-part]")) {
    const part = byId(fresh.id);
    if (!part || lastSent.get(fresh.id) === fresh.innerHTML) continue;
    lastSent.set(fresh.id, fresh.innerHTML);
    const hadFocus = part.contains(document.activeElement);
    part.replaceChildren(...fresh.childNodes);
    if (hadFocus) part.querySelector("summary, button")?.focus({ preventScroll: true });
  }
  leaveEditorsForm();
}

function showError(answer, box) {
  if (answer.is_another_user) return leaveToNextUser();
  const fresh = noticeOf(answer);
  if (notice?.parentNode === box && notice.textContent === fresh.textContent) return;
  notice?.remove();
  notice = box.appendChild(fresh);
}

async function follow() {
  if (isFollowing) return;
  isFollowing = true;
  let hasFailed = false;
  let answeredAt = Date.now();
  while (isRaised()) {
    await pause(POLL_MILLISECONDS);
    if (isSending || !isRaised()) continue;
    const press = presses;
    const answer = await request();
    if (press !== presses) continue;
    if (answer.parts) {
      answeredAt = Date.now();
      showParts(answer.parts);
      if (hasFailed || !isRaised()) notice?.remove();
    } else if (answer.outage || answer.log_in) {
      showError(answer, hand);
    } else if (Date.now() - answeredAt > ABSENCE_MILLISECONDS) {
      // The exercise has closed, and for longer than the pause of a sitting. The rest of the page says so.
      for (const part of document.querySelectorAll("[data-hand-part]")) part.replaceChildren();
    }
    hasFailed = !answer.parts;
  }
  isFollowing = false;
}

async function send(action, box) {
  isSending = true;
  presses += 1;
  // If that fails, the editor says so, and the teacher is needed all the more.
  if (action.startsWith("raise")) await draft.save();
  // The whole form goes, since a server that refuses an editor's request keeps the text in it as the draft.
  const body = new FormData(form);
  body.delete("file");
  body.set("hand", action);
  body.set("hand_question", hand.querySelector("textarea")?.value ?? "");
  const answer = await request({ method: "POST", body });
  notice?.remove();
  if (answer.error) showError(answer, box);
  // After a refusal or a lost reply, the hand may be raised all the same.
  const state = answer.error ? await request() : answer;
  if (!answer.error || state.parts?.includes("data-raised")) showParts(state.parts);
  isSending = false;
  follow();
}

document.addEventListener("click", (event) => {
  const button = event.target.closest(".hand button[name=hand]");
  // The second click of a double click would fall on the button that undoes the first.
  if (button && event.detail <= 1 && !isSending) send(button.value, button.closest(".hand"));
});
leaveEditorsForm();
follow();
