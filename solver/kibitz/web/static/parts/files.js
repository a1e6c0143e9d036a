// Files in and out.
import { guarded } from "../store/server.js";
import { button, h } from "./dom.js";

const KEEP_DOWNLOAD_MS = 60_000; // A browser may fetch the address long after the click.

const asBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`“${file.name}” cannot be read`));
    reader.readAsDataURL(file);
  });

/** `onfile` gets the file's `name`, and its `content` in base64. */
export function fileButton(label, onfile) {
  const onchange = guarded(async ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    const content = await asBase64(file).finally(() => {
      target.value = "";
    });
    await onfile({ name: file.name, content });
  });
  const choose = ({ currentTarget }) => currentTarget.nextSibling.click();
  return [button(label, choose), h("input", { type: "file", hidden: true, onchange })];
}

function saveAs(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
}

export const download = (name, data) => saveAs(`${name}.json`, JSON.stringify(data, null, 1), "application/json");

export function downloadPdf(name, base64) {
  const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  saveAs(`${name}.pdf`, bytes, "application/pdf");
}
