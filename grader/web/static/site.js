// What every page gets.
import { enhanceSteppers } from "./stepper.js";

enhanceSteppers(document);

// Keystrokes that the server has not confirmed are kept in the tab, for their author alone.
for (const key of Object.keys(sessionStorage)) {
  if (!key.startsWith(`draft:${document.body.dataset.user}:`)) sessionStorage.removeItem(key);
}

// Buttons that only a script can honour are hidden until it runs.
for (const button of document.querySelectorAll("[data-print], [data-copy]")) {
  button.hidden = false;
  button.addEventListener("click", () => {
    if ("print" in button.dataset) return print();
    document.getElementById(button.dataset.copy).select();
    // The clipboard API needs HTTPS, which a classroom's own server lacks.
    if (document.execCommand("copy")) button.textContent = button.dataset.done;
  });
}
