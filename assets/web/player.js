// Play is a drag that moves by itself. Like any drag, it enters the link when it ends.
import { Controls, nearest } from "./controls.js";
import { button, h } from "./dom.js";

const FRAMES = 50;
const FRAME_MS = 120;
const WALK_MS = 1500;

export class Player {
  // `hand` also has settled(), which resolves when the last change is drawn.
  constructor(element, hand) {
    Object.assign(this, { hand, slider: new Controls(hand) });
    this.button = button("", () => (this.run ? this.pause() : this.play()), { class: "pb-primary" });
    this.row = h("div", { class: "pb-line" }, this.button, this.slider.element, button("Close", () => hand.commit({ play: null })));
    element.append(this.row);
    this.cancel();
  }

  show(control, parameters) {
    this.control = control;
    this.row.hidden = !control;
    this.slider.set(control ? [control] : []);
    this.slider.show(parameters);
    this.value = Number(parameters.get(control?.name) ?? control?.default);
  }

  async play(fromStart) {
    const [run, { name, stops }] = [(this.run = {}), this.control];
    const [stride, last, at] = [Math.ceil(stops.length / FRAMES), stops.length - 1, nearest(stops, this.value)];
    this.button.textContent = "Pause";
    for (let i = fromStart || at === last ? 0 : at; this.run === run; i = Math.min(i + stride, last)) {
      this.hand.hold((run.changes = { [name]: String(stops[i]) }));
      await Promise.all([this.hand.settled(), new Promise((resolve) => setTimeout(resolve, FRAME_MS))]);
      if (i === last && this.run === run) this.pause();
    }
  }

  // Some settings glide to new values together.
  async walk(targets) {
    const [run, began] = [(this.run = {}), performance.now()];
    const starts = Object.keys(targets).map((name) => [name, Number(this.hand.textOf(name))]);
    while (this.run === run) {
      const share = Math.sin((Math.PI / 2) * Math.min((performance.now() - began) / WALK_MS, 1));
      run.changes = Object.fromEntries(starts.map(([name, start]) => [name, String(+(start + share * (targets[name] - start)).toFixed(2))]));
      if (share === 1) return this.pause();
      this.hand.hold(run.changes);
      await Promise.all([this.hand.settled(), new Promise(requestAnimationFrame)]);
    }
  }

  pause() {
    if (this.run) this.hand.commit(this.run.changes);
  }

  cancel() {
    [this.run, this.button.textContent] = [null, "Play"];
  }
}
