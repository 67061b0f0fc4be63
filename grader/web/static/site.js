// What every page gets.
import "./next_user.js";
import "./kept_forms.js";
import { enhanceSteppers } from "./stepper.js";

enhanceSteppers(document);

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

// A page can arrive between the two clicks of a double click, and have another button where the first one was.
function ignoreEndOfDoubleClick(event) {
  if (event.detail < 2 || !event.target.closest("button")) return;
  event.preventDefault();
  event.stopPropagation();
}
document.addEventListener("click", ignoreEndOfDoubleClick, { capture: true, once: true });

// Files over the size limit are refused as they are chosen, and not after minutes of upload.
function refuseLargeFiles(event) {
  const input = event.target;
  if (!input.dataset.maxBytes) return;
  document.getElementById("too-large")?.remove();
  const totalBytes = [...input.files].reduce((sum, file) => sum + file.size, 0);
  if (totalBytes <= Number(input.dataset.maxBytes)) return;

  event.stopPropagation(); // The exercise's page would send the file at once.
  input.value = "";
  const notice = document.createElement("p");
  notice.id = "too-large";
  notice.className = "notice bad";
  notice.setAttribute("role", "alert");
  notice.textContent = input.dataset.tooLarge;
  (input.closest(".row") ?? input.closest("label")).after(notice);
  notice.scrollIntoView({ block: "nearest" });
}
document.addEventListener("change", refuseLargeFiles, { capture: true });
