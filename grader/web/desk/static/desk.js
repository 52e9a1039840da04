"use strict";

const POLL_MILLISECONDS = 1500;
const FIELDS = "input:not([type=hidden]), select, textarea";

// A key does what a click on the element with that `data-key` does, or goes to its first field.
function press(target) {
  if (target.matches("a, button")) {
    target.click();
  } else if (target.matches("summary")) {
    target.parentElement.open = true;
    target.parentElement.querySelector(`${FIELDS}, a`).focus();
  } else {
    target.nextElementSibling.querySelector(FIELDS).select();
  }
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (event.target.matches(FIELDS)) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  // The cells of the class's table have a `data-key` too, by which they are sorted.
  const target = document.querySelector(`:not(td)[data-key="${CSS.escape(event.key)}"]`);
  if (target) {
    event.preventDefault();
    press(target);
  }
}

document.addEventListener("keydown", onKey);

// The keys go on working after a click in a frame, and a frame keeps its place after a decision.
function adopt(frame) {
  const view = frame.contentWindow;
  if (view.location.href === "about:blank") return;
  view.addEventListener("keydown", onKey);
  view.scrollTo(0, Number(sessionStorage.getItem(frame.src)));
}

for (const frame of document.querySelectorAll("iframe")) {
  frame.addEventListener("load", () => adopt(frame));
  adopt(frame);
  addEventListener("submit", () => sessionStorage.setItem(frame.src, frame.contentWindow.scrollY));
}

function show(status) {
  const files = document.getElementById("files");
  if (files.textContent !== status.files) files.textContent = status.files;
  files.className = status.current ? "current" : "behind";
  const warnings = document.getElementById("warnings");
  warnings.textContent = status.warnings.join(" ");
  warnings.hidden = status.warnings.length === 0;
  if (status.version === undefined || status.version === document.body.dataset.version) return;
  // Only the class page draws itself again: elsewhere, a key might then decide on what was not seen.
  const isInUse = document.querySelector("details[open]") || document.activeElement.matches(FIELDS);
  if (document.body.matches(".class_page") && !isInUse) location.reload();
  document.getElementById("outdated").hidden = false;
}

async function poll() {
  if (!document.hidden) {
    try {
      show(await (await fetch(document.body.dataset.status)).json());
    } catch {
      show({ files: "The desk does not answer.", current: false, warnings: [] });
    }
  }
  setTimeout(poll, POLL_MILLISECONDS);
}

setTimeout(poll, POLL_MILLISECONDS);
