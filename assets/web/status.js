// What stands over a picture that is not the final one: progress, a draft's mark, or a fault.
import { button, h } from "./dom.js";

const DIM_AFTER_MS = 350;

function wait(seconds) {
  if (!(seconds >= 3)) return "";
  return seconds < 90 ? `about ${seconds < 20 ? Math.round(seconds) : 5 * Math.round(seconds / 5)} s` : `about ${Math.round(seconds / 60)} min`;
}

export class Status {
  constructor(element, root) {
    Object.assign(this, { element, root, words: h("span", { role: "status" }), bar: h("progress", { ariaLabel: "Work done" }) });
    this.button = button("", () => this.action());
    element.append(this.words, this.bar, this.button);
    this.rest();
  }

  say(words, label, action, isWorking = false) {
    this.element.hidden = false;
    this.words.textContent = words;
    Object.assign(this.button, { textContent: label, hidden: !label });
    this.bar.hidden = !isWorking;
    this.action = action;
  }

  // The picture is dimmed only once it has been out of date for a moment.
  expect(stop) {
    this.root.ariaBusy = "true";
    this.timer ??= setTimeout(() => {
      this.root.classList.add("pb-stale");
      if (this.bar.hidden || this.element.hidden) this.progress({}, stop);
    }, DIM_AFTER_MS);
  }

  progress({ progress, seconds }, stop) {
    if (progress === undefined) this.bar.removeAttribute("value");
    else this.bar.value = progress;
    this.say([this.draft, wait(seconds) && `${wait(seconds)} to go`].filter(Boolean).join(" · ") || "Computing", "Stop", stop, true);
  }

  // A picture has arrived. `draft` says what it lacks, if anything.
  fresh(draft) {
    clearTimeout(this.timer);
    [this.timer, this.draft] = [null, draft];
    this.root.classList.remove("pb-stale");
    this.element.hidden = !draft;
    if (draft) this.words.textContent = draft;
  }

  halt(words, label, action) {
    clearTimeout(this.timer);
    [this.timer, this.root.ariaBusy] = [null, "false"];
    this.root.classList.toggle("pb-stale", !this.draft);
    this.say(this.draft ? `${this.draft}. ${words}` : words, label, action);
  }

  rest() {
    this.fresh("");
    this.root.ariaBusy = "false";
  }
}
