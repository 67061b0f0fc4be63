// What every page gets.
import { enhanceSteppers } from "./stepper.js";

enhanceSteppers(document);

// Keystrokes that the server has not confirmed are kept in the tab, for their author alone.
for (const key of Object.keys(sessionStorage)) {
  if (!key.startsWith(`draft:${document.body.dataset.user}:`)) sessionStorage.removeItem(key);
}
