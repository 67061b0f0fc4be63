// Leaves nothing of one user to the next, in any tab of this browser.
import { dropAllLeftovers, hasLeftovers, sendLeftovers } from "./leftovers.js";

const LOGGED_OUT = "logged out";
const { user, loggedOut } = document.body.dataset;
const tabs = new BroadcastChannel("user");

// An editor that is no longer in the page saves nothing more.
export function leaveToNextUser() {
  document.body.replaceChildren();
  sessionStorage.clear();
  location.replace("/");
}

tabs.addEventListener("message", ({ data: newUser }) => {
  if (user && newUser !== user) leaveToNextUser();
});
if (loggedOut) {
  dropAllLeftovers();
  sessionStorage.clear();
  tabs.postMessage(LOGGED_OUT);
} else if (user) {
  tabs.postMessage(user);
}

// A page that Back takes from the browser's memory may be another user's, or out of date.
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  document.body.replaceChildren();
  location.reload();
});

// Logging out erases the text that is not saved yet, so that text is sent first.
document.getElementById("log-out")?.addEventListener("submit", async (event) => {
  if (!hasLeftovers()) return;
  const form = event.target;
  event.preventDefault();
  await sendLeftovers();
  if (!hasLeftovers() || confirm(form.dataset.unsaved)) form.submit();
});
