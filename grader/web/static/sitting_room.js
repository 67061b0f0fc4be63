// Counts down the class's time on a teacher's page, between two renewals of it.
import { inDigits } from "./countdown.js";

const TICK_MILLISECONDS = 200;
const firstSeenAt = new WeakMap();

setInterval(() => {
  for (const digits of document.querySelectorAll("[data-counts-from]")) {
    if (!firstSeenAt.has(digits)) firstSeenAt.set(digits, performance.now());
    digits.textContent = inDigits(digits.dataset.countsFrom - (performance.now() - firstSeenAt.get(digits)) / 1000);
  }
}, TICK_MILLISECONDS);
