// Files in and out.
import { guarded } from "../store/server.js";
import { button, h } from "./dom.js";

const KEEP_DOWNLOAD_MS = 60_000; // A browser may fetch the address long after the click.

const read = (file, how) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Error(`“${file.name}” cannot be read`));
    reader[how](file);
  });

const choose = (input, onfile) => Object.assign(input, { onfile }).click();

/** `onfile` gets the file's `name`, its `text`, and its `content` in base64. */
export function fileButton(label, onfile) {
  const onchange = guarded(async ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    const [address, text] = await Promise.all([read(file, "readAsDataURL"), read(file, "readAsText")]).finally(() => {
      target.value = "";
    });
    await (target.onfile ?? onfile)({ name: file.name, text, content: address.split(",")[1] ?? "" });
  });
  const onclick = ({ currentTarget }) => choose(currentTarget.nextSibling, onfile);
  return [button(label, onclick), h("input", { type: "file", hidden: true, onchange })];
}

/** It shares the chooser of the screen's `fileButton`. */
export const otherFileButton = (label, onfile) =>
  button(label, () => choose(document.querySelector("input[type=file]"), onfile));

function saveAs(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
}

export const download = (name, data) => saveAs(`${name}.json`, JSON.stringify(data, null, 1), "application/json");

export function downloadBytes(name, ending, base64) {
  const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  saveAs(`${name}.${ending}`, bytes, `application/${ending}`);
}
