// The pages of sign-on, which may be in a platform's frame.
document.querySelector("form[data-sends-itself]")?.submit();

// A platform gives each launch a hint that works once, so a second click would only lead to an error of its own.
const opener = document.querySelector("[data-works-once]");
opener?.addEventListener("click", (event) => {
  if (opener.hidden) event.preventDefault();
  opener.hidden = true;
  document.getElementById("opened").hidden = false;
});

const closer = document.querySelector("[data-closes-registration]");
if (closer) {
  closer.hidden = false;
  closer.addEventListener("click", () => (window.opener ?? parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*"));
}
