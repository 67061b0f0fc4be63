// The pages of sign-on, which may be in a platform's frame.
document.querySelector("form[data-sends-itself]")?.submit();

// A platform gives each launch a hint that works once, so a second click would only lead to an error of its own.
const tabLink = document.querySelector("[data-works-once]");
if (tabLink && top === self) location.replace(tabLink.href);
tabLink?.addEventListener("click", (event) => {
  if (tabLink.hidden) event.preventDefault();
  tabLink.hidden = true;
  document.getElementById("opened").hidden = false;
});

const closer = document.querySelector("[data-closes-registration]");
if (closer) {
  closer.hidden = false;
  closer.addEventListener("click", () => (window.opener ?? parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*"));
}
