// What covers the canvas: the download's progress, and then only ever the reason why Fightlab has stopped.

import { noteCrash } from "./storage.js";

const part = (id) => document.getElementById(id);
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
let hasFailed = false;

export function showDownload(received, total) {
  part("progress").value = received / total;
  part("message").textContent = `Downloading: ${megabytes(received)} of ${megabytes(total)} MB`;
}

export function showStarting() {
  part("progress").removeAttribute("value");
  part("message").textContent = "Starting";
}

export function raiseCurtain() {
  part("curtain").hidden = !hasFailed;
  part("fightlab").focus();
}

/** Only the first failure shows, since the rest follow from it. */
export function showFailure(headline, advice, detail = "") {
  if (hasFailed) return;
  hasFailed = true;
  part("headline").textContent = headline;
  part("message").textContent = advice;
  part("message").setAttribute("role", "alert");
  part("detail").textContent = detail;
  part("detail").hidden = !detail;
  part("reload").onclick = () => location.reload();
  part("progress").hidden = true;
  part("reload").hidden = part("curtain").hidden = false;
}

export function showCrash(detail) {
  noteCrash();
  showFailure("Fightlab has stopped", "Reload the page, and it offers your unsaved work.", detail);
}
