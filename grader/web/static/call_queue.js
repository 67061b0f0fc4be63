// Keeps the queue of raised hands up to date, and sends the teacher's answers.
// A renewal adds new calls at the end, and changes the others in place. A call that has ended keeps its room while any
// other waits, since taking it out would bring another student's buttons under the teacher's thumb.
const POLL_MILLISECONDS = 3000;
const PATIENCE_MILLISECONDS = 20000;
// Once nobody waits, the calls that have ended are removed after this long.
const ENDED_MILLISECONDS = 15000;
// A refusal stays at least this long.
const REFUSAL_MILLISECONDS = 8000;

const queue = document.getElementById("calls");
const list = queue.querySelector("ol");
const [count, tidyButton, error] = ["calls-count", "calls-tidy", "calls-error"].map((id) => document.getElementById(id));
const isAnonymous = "anonymous" in queue.dataset;
const cards = (condition = "") => [...list.querySelectorAll(`[data-call]${condition}`)];
const isBeingRead = (card) => card.querySelector("details").open;
let lastRenewal = 0;
let lastWaitingAt = Date.now();
let errorStaysUntil = 0;

async function ask(url, options, offlineText) {
  try {
    const signal = AbortSignal.timeout?.(PATIENCE_MILLISECONDS);
    return await (await fetch(url, { ...options, signal, headers: { Accept: "application/json" } })).json();
  } catch {
    return { error: offlineText };
  }
}

function showError(text) {
  if (Date.now() < errorStaysUntil) return;
  error.hidden = !text;
  if (text && error.textContent !== text) error.textContent = text;
}

function renewDraft(box, fresh) {
  if (!("hasDraft" in fresh.dataset) || box.innerHTML === fresh.innerHTML) return;
  const top = box.scrollTop;
  const lefts = [...box.querySelectorAll(".listing")].map((listing) => listing.scrollLeft);
  box.replaceChildren(...fresh.childNodes);
  box.scrollTop = top;
  box.querySelectorAll(".listing").forEach((listing, index) => (listing.scrollLeft = lefts[index] ?? 0));
}

// With no `fresh` card, the call is gone, as when its student was archived.
function renewCard(card, fresh) {
  card.toggleAttribute("data-ended", !fresh || "ended" in fresh.dataset);
  card.querySelector("fieldset").disabled = !fresh || fresh.querySelector("fieldset").disabled;
  card.querySelector(".call-state").textContent = fresh?.querySelector(".call-state").textContent ?? "—";
  if (!fresh) return;
  card.querySelector("form").elements.csrf_token.value = fresh.querySelector("form").elements.csrf_token.value;
  renewDraft(card.querySelector(".call-draft"), fresh.querySelector(".call-draft"));
}

function tidy(endedCards) {
  for (const card of endedCards) card.remove();
  tidyButton.disabled = cards("[data-ended]").length === 0;
}

function show(fresh) {
  const freshCount = fresh.getElementById("calls-count").textContent;
  if (count.textContent !== freshCount) count.textContent = freshCount;
  if (isAnonymous) return list.replaceChildren(...fresh.querySelector("ol").children);
  const freshCards = new Map([...fresh.querySelectorAll("[data-call]")].map((card) => [card.dataset.call, card]));
  for (const card of cards()) {
    renewCard(card, freshCards.get(card.dataset.call));
    freshCards.delete(card.dataset.call);
  }
  list.append(...[...freshCards.values()].filter((card) => !("ended" in card.dataset)));
  if (cards(":not([data-ended])").length > 0 || cards().some(isBeingRead)) lastWaitingAt = Date.now();
  tidy(Date.now() - lastWaitingAt > ENDED_MILLISECONDS ? cards() : []);
}

async function renew() {
  const renewal = ++lastRenewal;
  const idsOf = (some) => some.map((card) => card.dataset.call).join(".");
  const url = new URL(queue.dataset.source, location.href);
  url.searchParams.set("shown", idsOf(cards()));
  url.searchParams.set("reading", idsOf(cards().filter(isBeingRead)));
  const answer = await ask(url, {}, queue.dataset.offline);
  if (renewal !== lastRenewal) return;
  showError(answer.error);
  if (answer.queue) show(new DOMParser().parseFromString(answer.queue, "text/html"));
}

queue.addEventListener("submit", async (event) => {
  event.preventDefault();
  const body = new URLSearchParams(new FormData(event.target));
  body.set("answer", event.submitter.value);
  body.delete("form_key"); // The server takes one answer to a call, however often it is sent.
  event.target.querySelector("fieldset").disabled = true;
  const answer = await ask(event.target.action, { method: "POST", body }, queue.dataset.notStored);
  errorStaysUntil = 0;
  showError(answer.error);
  if (answer.error) {
    errorStaysUntil = Date.now() + REFUSAL_MILLISECONDS;
    event.target.querySelector("fieldset").disabled = false;
  }
  renew();
});
queue.addEventListener("toggle", (event) => event.target.open && renew(), { capture: true });
document.addEventListener("visibilitychange", () => document.hidden || renew());
if (tidyButton) {
  tidyButton.hidden = false;
  tidyButton.addEventListener("click", () => tidy(cards("[data-ended]")));
}
while (queue.isConnected) {
  await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
  if (!document.hidden && !document.getElementById("paused")?.checked) await renew();
}
