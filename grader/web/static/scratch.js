// The page of a scratch file, used without a reload.
import { consoleHandlers, restartConsole } from "./console.js";
import { button, byId, form, handleForm, postAndSave, showAddress } from "./editor_page.js";

async function run() {
  const showInConsole = restartConsole();
  await showInConsole(await postAndSave("run"));
}

function switchSize() {
  const isLarge = form.classList.toggle("large");
  button("size").setAttribute("aria-pressed", isLarge);
  showAddress(location.pathname + (isLarge ? "?large=1" : ""));
}

handleForm({ ...consoleHandlers, run, size: switchSize }, byId("file-error"));
button("save").hidden = true; // The text is saved as it is typed.
