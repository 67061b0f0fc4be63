// Corrects a whole class list at once, in its preview.
const rows = [...document.querySelectorAll("#roster tbody tr")];
const cell = (row, name) => row.querySelector(`[name=${name}]`);

document.getElementById("tools").hidden = false;
document.getElementById("swap").addEventListener("click", () => {
  for (const [last, first] of rows.map((row) => [cell(row, "last"), cell(row, "first")])) {
    if (!last.readOnly && last.value) [last.value, first.value] = [first.value, last.value];
  }
});
for (const box of document.querySelectorAll("[data-group]")) {
  const members = rows.filter((row) => cell(row, "group").value === box.dataset.group).map((row) => cell(row, "keep"));
  box.checked = members.some((each) => each.checked);
  box.addEventListener("change", () => members.forEach((each) => (each.checked = box.checked)));
}
