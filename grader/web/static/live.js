// Keeps `#live` up to date for as long as the server sends it with `data-every`, in seconds.
// What has `data-follows` is renewed once, at the end. If the last answer has `data-reloads`, the whole page is.
const live = document.getElementById("live");
const stale = document.getElementById("stale");
let last = null;

async function fetched() {
  try {
    const page = new DOMParser().parseFromString(await (await fetch(live.dataset.source ?? location.href)).text(), "text/html");
    return page.getElementById("live");
  } catch {
    return null;
  }
}

function show(fresh) {
  live.dataset.every = fresh.dataset.every ?? "";
  for (const part of live.dataset.every ? [] : document.querySelectorAll("[data-follows]")) {
    part.replaceWith(fresh.ownerDocument.getElementById(part.id));
  }
  if (fresh.innerHTML === last) return;
  last = fresh.innerHTML;
  const opened = [...live.querySelectorAll("details[id][open]")].map((each) => each.id);
  const focused = live.contains(document.activeElement) && document.activeElement.id;
  live.replaceChildren(...fresh.childNodes);
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

for (const label of document.querySelectorAll("[data-scripted]")) label.hidden = false;
while (Number(live.dataset.every)) {
  await new Promise((resolve) => setTimeout(resolve, 1000 * live.dataset.every));
  if (document.hidden || document.getElementById("paused")?.checked) continue;
  const fresh = await fetched();
  stale.hidden = Boolean(fresh);
  if (fresh) show(fresh);
  // On a page that answers a form, `location.reload()` would send that form again.
  if (fresh?.hasAttribute("data-reloads")) location.replace(location.pathname + location.search);
}
