// Adds dropping, and refuses a large upload before it is sent. The form works without this.
const byId = (id) => document.getElementById(id);
const form = byId("upload");
const chooser = byId("file");

function refuse(message) {
  byId("refusal").textContent = message;
  byId("refusal").hidden = false;
}

form.addEventListener("submit", (event) => {
  const files = [...chooser.files];
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  if (bytes > Number(form.dataset.bytes) || files.length > Number(form.dataset.files)) {
    event.preventDefault();
    refuse(form.dataset.tooLarge);
  } else {
    byId("refusal").hidden = true;
    byId("sending").hidden = false;
  }
});

// The whole page takes the drop: one that missed the form would open the file instead.
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  form.classList.add("over");
});
document.addEventListener("dragleave", () => form.classList.remove("over"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  form.classList.remove("over");
  const { files, items } = event.dataTransfer;
  if ([...items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
    refuse("That is a folder. Zip it first, or drop the source files that are in it.");
  } else if (files.length) {
    chooser.files = files;
    form.requestSubmit();
  }
});

window.addEventListener("pageshow", () => (byId("sending").hidden = true));
byId("can-drop").hidden = false;
byId("cannot-drop").hidden = true;
