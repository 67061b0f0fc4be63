// The marking page: its keys, the running total, and reusing a comment without sending the form.
const form = document.getElementById("marking");
const { points, comment, none } = form.elements;
const boxes = [...form.querySelectorAll("[data-points]")];
const total = document.getElementById("total");
const numbers = new Intl.NumberFormat(document.documentElement.lang, { maximumFractionDigits: 2 });

function showTotal() {
  const ticked = boxes.filter((box) => box.checked);
  const typed = points.value.trim().replace(",", ".").replace("−", "-");
  const most = Number(form.dataset.most);
  const sum = ticked.reduce((soFar, box) => soFar + Number(box.dataset.points), Number(typed));
  if (!ticked.length && !typed && !none.checked) {
    total.value = total.dataset.unmarked;
    return;
  }
  const figure = Number.isNaN(sum) ? "?" : numbers.format(Math.min(Math.max(sum, 0), most));
  total.value = `${figure} / ${numbers.format(most)}`;
}

// The box for 0 excludes every other way to give points.
form.addEventListener("input", ({ target }) => {
  if (target === none && none.checked) {
    for (const box of boxes) box.checked = false;
    points.value = "";
  } else if (target.checked || (target === points && points.value.trim())) {
    none.checked = false;
  }
  showTotal();
});

for (const button of form.querySelectorAll("[name=reuse]")) {
  button.addEventListener("click", (event) => {
    event.preventDefault();
    if (comment.value.split("\n").includes(button.value)) return;
    comment.value = `${comment.value.trimEnd()}\n${button.value}`.trim();
    comment.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

// A French keyboard gives digits only with Shift, so they are known by their place.
function keyOf(event) {
  return /^Digit\d$/.test(event.code) ? event.code.at(-1) : event.key.toLowerCase();
}

function work(control) {
  if (control === points) points.select();
  if (control.matches("textarea, input:not([type=checkbox]), [name=reuse]")) control.focus();
  else control.click();
}

document.addEventListener("keydown", (event) => {
  const hasControl = event.ctrlKey || event.metaKey;
  if (event.key === "Enter" && hasControl && form.contains(event.target)) {
    event.preventDefault();
    form.querySelector("[data-key=u]").click();
    return;
  }
  const isElsewhere = event.target.closest("#rubric, textarea, select, input:not([type=checkbox])");
  if (isElsewhere && event.key === "Escape") event.target.blur();
  if (isElsewhere || hasControl || event.altKey || event.repeat) return;
  const control = [...document.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === keyOf(event));
  if (!control) return;
  event.preventDefault();
  work(control);
});

for (const element of document.querySelectorAll("[data-needs-script]")) element.hidden = false;
showTotal();
