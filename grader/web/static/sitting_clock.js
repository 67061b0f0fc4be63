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
// This is the server's last word, and when it was said.
let told = {
  standing: element.dataset.standing,
  seconds: Number(element.dataset.seconds),
  is_frozen: element.dataset.frozen === "yes",
  at: performance.getEntriesByType("navigation")[0]?.responseStart ?? 0,
};
// This is why the server last told nothing: "offline" or "logged-out".
let failure = null;

function secondsLeft() {
  return told.is_frozen ? told.seconds : told.seconds - (performance.now() - told.at) / 1000;
}

async function askServer() {
  try {
    const signal = AbortSignal.timeout?.(PATIENCE_MILLISECONDS);
    const answer = await (await fetch(element.dataset.source, { signal, headers: { Accept: "application/json" } })).json();
    if (answer.standing) {
      told = { ...answer, at: performance.now() };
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
