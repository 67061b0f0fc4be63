// A student's own page in a sitting shows itself again when their standing changes.
import { element, followClock } from "./sitting_clock.js";

let isLeaving = false;

followClock((standing) => {
  if (isLeaving || standing === element.dataset.standing) return;
  isLeaving = true;
  location.replace(element.dataset.page);
});
