"use strict";

const section = document.getElementById("students");
const body = section.querySelector("tbody");
const search = section.querySelector("input");
const headings = [...section.querySelectorAll("thead th")];
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

// Without accents and the dotless i, a name can be typed on any keyboard.
function fold(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("ı", "i");
}

const students = [...body.rows].map((row) => {
  const cells = [...row.cells].slice(0, -1);
  const words = cells.map((cell) => `${cell.textContent} ${cell.dataset.words ?? ""}`);
  return {
    row,
    keys: cells.map((cell) => cell.dataset.key ?? cell.textContent.trim()),
    text: fold(words.join(" ")),
  };
});

function filter() {
  const words = fold(search.value).split(/\s+/);
  for (const { row, text } of students) {
    row.hidden = !words.every((word) => text.includes(word));
  }
  const shown = students.filter(({ row }) => !row.hidden).length;
  section.querySelector("output").value = `${shown} of ${students.length}`;
}

function sortBy(column, sign) {
  const heading = headings[column];
  const compare = "numeric" in heading.dataset ? (a, b) => a - b : collator.compare;
  students.sort((a, b) => sign * compare(a.keys[column], b.keys[column]));
  headings.forEach((other) => other.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  body.replaceChildren();
  body.append(...students.map(({ row }) => row));
}

// The history entry keeps the order, so that it is still there after Back.
function onClick(heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  sortBy(heading.cellIndex, sign);
  history.replaceState({ column: heading.cellIndex, sign }, "");
}

for (const heading of headings) {
  heading.querySelector("button")?.addEventListener("click", () => onClick(heading));
}
if (history.state) {
  sortBy(history.state.column, history.state.sign);
}
// A jump within the page makes a new entry, which starts without the order.
window.addEventListener("hashchange", () => {
  const heading = headings.find((each) => each.hasAttribute("aria-sort"));
  const sign = heading?.getAttribute("aria-sort") === "ascending" ? 1 : -1;
  history.replaceState(heading ? { column: heading.cellIndex, sign } : null, "");
});

let folded = [];
window.addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("details:not([open])")];
  folded.forEach((details) => (details.open = true));
});
window.addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)));

search.addEventListener("input", filter);
// Going back to the page restores what was typed, without an input event.
window.addEventListener("pageshow", filter);
search.parentElement.hidden = false;
