// Points of a chart that can be dragged, or moved with the arrow keys. Like sliders, they only ask for changes.
import { h, rebuild } from "./dom.js";

const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Handles {
  // `hand` has drag(changes), commit(changes) and textOf(name). The element covers the area inside the axes.
  constructor(hand) {
    this.hand = hand;
    this.element = h("div", { class: "pb-handles" });
  }

  show(handles, { xaxis, yaxis }) {
    this.handles = this.hand.drag ? handles.filter(({ sets }) => this.hand.canMove?.(sets) ?? true) : [];
    this.ranges = [xaxis.range, yaxis.range];
    rebuild(this.element, this.handles.map(({ label }) => label), () => this.handles.map((_, i) => this.make(i)));
    this.handles.forEach(({ x, y, radius }, i) => {
      const [left, bottom] = [x + (x > 0 ? -radius : radius), y].map((at, axis) => this.share(at, axis));
      Object.assign(this.element.children[i].style, { left: `${100 * left}%`, bottom: `${100 * bottom}%` });
      this.element.children[i].hidden = Math.max(Math.abs(left - 0.5), Math.abs(bottom - 0.5)) > 0.501;
    });
  }

  share(value, axis) {
    const [low, high] = this.ranges[axis];
    return (value - low) / (high - low);
  }

  make(i) {
    const { label, colour, sets, limits } = this.handles[i];
    const knob = h("button", { type: "button", class: `pb-handle pb-sets-${sets.length}`, ariaLabel: label, title: `${label}: drag it, or use the arrow keys` });
    knob.style.background = colour;
    let values = null;
    const changes = () => Object.fromEntries(sets.map((name, k) => [name, String(values[k])]));
    const move = (wanted) => {
      values = wanted.map((value, k) => Number(Math.min(Math.max(value, limits[k][0]), limits[k][1]).toFixed(2)));
      this.hand.drag(changes());
    };
    const release = () => {
      if (values) this.hand.commit(changes());
      values = null;
    };
    knob.onpointerdown = (event) => knob.setPointerCapture(event.pointerId);
    knob.onpointermove = (event) => {
      if (!knob.hasPointerCapture(event.pointerId)) return;
      const [box, { x, y }] = [this.element.getBoundingClientRect(), this.handles[i]];
      const shares = [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
      const at = this.ranges.map(([low, high], axis) => low + shares[axis] * (high - low));
      move(sets.length > 1 ? at : [Math.hypot(at[0] - x, at[1] - y) / 2]);
    };
    knob.onkeydown = (event) => {
      const by = KEYS[event.key];
      if (!by) return;
      event.preventDefault();
      const now = values ?? sets.map((name) => Number(this.hand.textOf(name)));
      move(sets.length > 1 ? now.map((value, k) => value + by[k] / 10) : [now[0] + (by[0] + by[1]) / 20]);
    };
    knob.onpointerup = knob.onpointercancel = knob.onkeyup = knob.onblur = release;
    return knob;
  }
}
