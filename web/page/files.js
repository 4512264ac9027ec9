// Files in and out: the picker, drops and downloads. The application collects what has arrived once a frame.

/** One byte past the largest file that Fightlab reads, so that it can refuse a larger one by name. */
const MOST_BYTES = 64 * 2 ** 20 + 1;
const picker = document.getElementById("picker");
const dropping = document.getElementById("dropping");
const picks = [];
const drops = [];

/** Each file's name and bytes. What cannot be read, such as a folder, has no bytes. */
function read(files) {
  const bytes = (file) => file.slice(0, MOST_BYTES).arrayBuffer().then((buffer) => new Uint8Array(buffer));
  return Promise.all([...files].map(async (file) => ({ name: file.name, bytes: await bytes(file).catch(() => {}) })));
}

picker.addEventListener("change", async () => picks.push(await read(picker.files)));
picker.addEventListener("cancel", () => picks.push([]));

addEventListener("dragover", (event) => {
  event.preventDefault();
  dropping.hidden = !event.dataTransfer.types.includes("Files");
});
addEventListener("dragleave", () => (dropping.hidden = true));
addEventListener("drop", async (event) => {
  event.preventDefault();
  dropping.hidden = true;
  drops.push(await read(event.dataTransfer.files));
});

export function pick() {
  picker.value = "";
  try {
    picker.showPicker();
  } catch {
    // The browser allows a picker only just after a click or a key.
    picks.push([]);
  }
}

/** The picker's answer, once there is one. It is empty if the user cancelled. */
export const takePicked = () => picks.shift();
export const takeDropped = () => drops.shift();

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
