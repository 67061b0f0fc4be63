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
  const form = event.target;
  if (hasLeftovers()) {
    event.preventDefault();
    await sendLeftovers();
    if (hasLeftovers() && !confirm(form.dataset.unsaved)) return;
  }
  // If the network is down, this cookie has the server log the user out at the browser's next request.
  document.cookie = "leaving=yes; path=/; samesite=lax";
  tabs.postMessage(LOGGED_OUT);
  if (event.defaultPrevented) form.submit();
});
