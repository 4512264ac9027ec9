// Divides the keyboard, the mouse and the clipboard between Fightlab and the browser.

/** With Ctrl or Cmd, these are Fightlab's. Copy, cut and paste must stay the browser's, or it sends no event. */
const OWN_SHORTCUTS = new Set("aeosyz+-=0").add("arrowleft").add("arrowright");
const MODIFIERS = new Set(["Control", "Meta", "Shift", "Alt"]);

function isOwnKey({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  if (ctrlKey || metaKey) return OWN_SHORTCUTS.has(key.toLowerCase());
  const isFunctionKey = /^F\d+$/.test(key);
  const isClipboardKey = shiftKey && ["Insert", "Delete"].includes(key);
  return key === "F1" || !(altKey || isFunctionKey || isClipboardKey);
}

/** The panels read the modifiers once in a frame, so in a slow one a quick Ctrl+S would arrive as a bare S. */
function holdModifiersForAFrame(canvas) {
  const held = new Set();
  const release = (event) => held.delete(event) && canvas.dispatchEvent(new KeyboardEvent("keyup", event));
  const hold = (event) => {
    if (event.target !== canvas || !event.isTrusted || !MODIFIERS.has(event.key)) return;
    event.stopPropagation();
    held.add(event);
    requestAnimationFrame(() => requestAnimationFrame(() => release(event)));
  };
  addEventListener("keyup", hold, { capture: true });
  addEventListener("keydown", () => held.forEach(release), { capture: true });
}

/** A page on plain HTTP has no clipboard, and any page may be refused it. Then the user copies by hand. */
function backUpClipboard(canvas) {
  const [dialog, field] = ["copy", "copy-text"].map((id) => document.getElementById(id));
  dialog.addEventListener("copy", (event) => event.stopPropagation());
  dialog.addEventListener("close", () => canvas.focus());
  if (!navigator.clipboard) Object.defineProperty(navigator, "clipboard", { value: {} });
  const write = navigator.clipboard.writeText?.bind(navigator.clipboard);
  navigator.clipboard.writeText = async (text) => {
    try {
      await write(text);
    } catch {
      field.value = text;
      dialog.showModal();
      field.select();
    }
  };
}

export function shareInput(canvas) {
  const keep = (event) => event.preventDefault();
  canvas.addEventListener("keydown", (event) => isOwnKey(event) && keep(event));
  canvas.addEventListener("contextmenu", keep);
  canvas.addEventListener("wheel", keep, { passive: false });
  holdModifiersForAFrame(canvas);
  backUpClipboard(canvas);
}
