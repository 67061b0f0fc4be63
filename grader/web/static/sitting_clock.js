// A student's countdown. The server keeps the time. Between its answers, or without them, the page counts with a clock
// that a change of the computer's date does not move.
import { inDigits } from "./countdown.js";

// The server's grace is longer than this, so a page that hears of a stop or a pause can still save.
const ASK_MILLISECONDS = 4000;
const ASK_AFTER_END_MILLISECONDS = 15000;
const PATIENCE_MILLISECONDS = 10000;
const TICK_MILLISECONDS = 200;

export const element = document.getElementById("clock");
const digits = document.getElementById("time-left");
// This is the server's last word.
let told = {
  standing: element.dataset.standing,
  seconds: Number(element.dataset.seconds),
  is_frozen: element.dataset.frozen === "yes",
};
// This is when the bell rings, in the milliseconds of `performance.now()`.
let bellAt = (performance.getEntriesByType("navigation")[0]?.responseStart ?? 0) + 1000 * told.seconds;
// This is why the server last told nothing: "offline" or "logged-out".
let failure = null;

function secondsLeft() {
  return told.is_frozen ? told.seconds : (bellAt - performance.now()) / 1000;
}

// The server read its clock between the question and the answer. The bell moves only if that proves it wrong, so a slow
// answer does not have the page ring late.
function hear(answer, askedAt) {
  told = answer;
  const earliest = askedAt + 1000 * answer.seconds;
  const latest = performance.now() + 1000 * answer.seconds;
  bellAt = Math.min(Math.max(bellAt, earliest), latest);
}

async function askServer() {
  const askedAt = performance.now();
  try {
    const signal = AbortSignal.timeout?.(PATIENCE_MILLISECONDS);
    const answer = await (await fetch(element.dataset.source, { signal, headers: { Accept: "application/json" } })).json();
    if (answer.standing) {
      hear(answer, askedAt);
      failure = null;
    } else {
      failure = answer.log_in ? "logged-out" : "offline";
    }
  } catch {
    failure = "offline";
  }
}

// This calls `show` several times a second, with the student's standing, the seconds left, and whether the server is silent.
export async function followClock(show) {
  function tick() {
    if (!element.isConnected) return;
    if (digits) digits.textContent = inDigits(secondsLeft());
    for (const name of ["offline", "logged-out"]) document.getElementById(`clock-${name}`).hidden = failure !== name;
    show(told.standing, secondsLeft(), failure !== null);
  }
  setInterval(tick, TICK_MILLISECONDS);
  while (element.isConnected) {
    tick();
    const milliseconds = told.standing === "ended" ? ASK_AFTER_END_MILLISECONDS : ASK_MILLISECONDS;
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    await askServer();
  }
}
