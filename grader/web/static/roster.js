// Corrects a whole class list at once, in its preview.
const rows = [...document.querySelectorAll("#roster tbody tr")];
const field = (row, name) => row.querySelector(`[name=${name}]`);

document.getElementById("tools").hidden = false;
document.getElementById("swap").addEventListener("click", () => {
  for (const [last, first] of rows.map((row) => [field(row, "last"), field(row, "first")])) {
    if (last.value) [last.value, first.value] = [first.value, last.value];
  }
});
for (const groupBox of document.querySelectorAll("input[data-group]")) {
  const boxes = rows.filter((row) => row.dataset.group === groupBox.dataset.group).map((row) => field(row, "keep"));
  groupBox.checked = boxes.some((box) => box.checked);
  groupBox.addEventListener("change", () => boxes.forEach((box) => (box.checked = groupBox.checked)));
}
