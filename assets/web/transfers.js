// Exports, uploads and the download of data sets: each with progress, a way to stop, and a word if it fails.
import { button, h } from "./dom.js";
import { messages } from "./server.js";

export class Transfers {
  constructor() {
    this.element = h("div", { class: "pb-transfers" });
  }

  // Resolves to the last message, or to null if it failed or was stopped.
  async run(words, route, query, body) {
    const [control, bar] = [new AbortController(), h("progress", { ariaLabel: words })];
    const row = h("p", { class: "pb-line" }, h("span", {}, words), bar, button("Cancel", () => control.abort()));
    for (const old of this.element.querySelectorAll(".pb-warning")) old.remove();
    this.element.append(row);
    let last = {};
    try {
      for await (last of messages(route, query, { body, signal: control.signal })) if (last.progress) bar.value = last.progress;
    } catch (error) {
      last = error.name === "AbortError" ? null : { error: "the server does not answer" };
    }
    row.remove();
    return last?.error ? this.fail(`${words} failed: ${last.error}.`) : last;
  }

  fail(words) {
    const row = h("p", { class: "pb-line pb-warning", role: "alert" }, h("span", {}, words), button("Close", () => row.remove()));
    this.element.append(row);
    return null;
  }

  async export(link, name, form) {
    const { file } = (await this.run("The export", "export", { link, name, form })) ?? {};
    if (!file) return;
    const href = URL.createObjectURL(new Blob([Uint8Array.from(atob(file.base64), (letter) => letter.charCodeAt(0))]));
    h("a", { href, download: file.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  upload(file) {
    const { megabytes } = window.pbAbout;
    if (file.size > megabytes * 1e6) return this.fail(`${file.name} has ${Math.ceil(file.size / 1e6)} MB, and the limit is ${megabytes} MB.`);
    return this.run("The upload", "upload", { name: file.name }, file);
  }
}
