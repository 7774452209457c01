// Draws what pbviews.render.plotly_figure.payload makes. It holds no formula, and no state of its own.
import { h } from "./dom.js";
import { Handles } from "./handles.js";
import { fillKey, placeNames } from "./key.js";
import { frameOf, SKETCH, sketch } from "./sketch.js";

const CONFIG = { displayModeBar: false, doubleClick: false, showTips: false, showAxisDragHandles: false };
const MOST_NAMES_BESIDE = 10;

export class Chart {
  // `on` may have hide(id), zoom(name, ends or null) and open(link).
  constructor(on = {}) {
    this.on = on;
    this.title = h("figcaption");
    this.plot = h("div", { class: "pb-plot", role: "img" });
    this.names = h("div", { class: "pb-names pb-key" });
    this.key = h("div", { class: "pb-key" });
    this.sketch = h("div", { class: "pb-sketch", html: SKETCH });
    this.handles = new Handles(on);
    this.box = h("div", { class: "pb-box" }, this.plot, this.sketch, this.handles.element);
    const row = h("div", { class: "pb-row" }, this.box, this.names);
    this.element = h("figure", { class: "pb-chart" }, this.title, row, this.key);
    const redraw = () => {
      this.room = null;
      if (this.source) this.show(this.source, this.isMoving);
    };
    const isResized = () => this.box.clientWidth !== this.room?.width || this.box.clientHeight !== this.room.height;
    this.resizes = new ResizeObserver(() => requestAnimationFrame(() => isResized() && redraw()));
    this.resizes.observe(this.box);
    // The style sheet gives the text colour a transition, so that a change of theme raises an event.
    this.plot.addEventListener("transitionend", (event) => event.target === this.plot && redraw());
  }

  // Asking for a size or a style makes the browser lay the page out, so during a drag the last answer serves.
  measure() {
    const { color, backgroundColor, fontFamily } = getComputedStyle(this.plot);
    const heights = [...this.names.children].map((name) => name.offsetHeight);
    return { width: this.box.clientWidth, height: this.box.clientHeight, color, backgroundColor, fontFamily, heights };
  }

  // Of the pictures that arrive while one is drawn, only the last is.
  show(source, isMoving = false) {
    [this.source, this.next, this.isMoving] = [source, source, isMoving];
    this.drawing ??= this.drawAll().finally(() => (this.drawing = null));
    return this.drawing;
  }

  async drawAll() {
    for (let source; (source = this.next); ) {
      this.next = null;
      await this.draw(source);
    }
  }

  async draw(source) {
    const { key, ink } = source;
    const toggle = source.isKeyFixed ? null : this.on.hide;
    if (!this.isMoving || !this.room) [this.room, this.isWide] = [null, this.element.clientWidth > 560];
    const beside = key.filter((entry) => this.isWide && key.length <= MOST_NAMES_BESIDE && entry.at !== null);
    fillKey(this.names, beside, ink, toggle);
    fillKey(this.key, key.filter((entry) => !beside.includes(entry)), ink, toggle);
    if (this.title.textContent !== source.title) this.title.textContent = source.title;
    this.plot.ariaLabel = source.description;
    this.plot.classList.toggle("pb-clickable", Boolean(source.links.length && this.on.open));
    if (this.room?.heights.length !== beside.length) this.room = this.measure();
    if (!this.room.width) return;
    const { data, layout } = this.fitted(source);
    placeNames(this.names, beside, this.room.heights, layout);

    const [before, isNew] = [this.frame, !this.plot.on];
    this.frame = frameOf({ data, layout });
    const isSketch = this.isMoving && this.frame === before && !data.some((trace) => trace.texttemplate);
    if (isSketch) sketch(this.sketch, { data, layout }, this.area);
    else {
      this.box.classList.remove("pb-sketching");
      await Plotly.react(this.plot, data, layout, CONFIG);
      const [inside, whole] = [this.plot.querySelector(".nsewdrag"), this.box].map((element) => element.getBoundingClientRect());
      this.area = { left: inside.left - whole.left, top: inside.top - whole.top, width: inside.width, height: inside.height };
      for (const [side, pixels] of Object.entries(this.area)) this.sketch.style[side] = this.handles.element.style[side] = `${pixels}px`;
    }
    this.box.classList.toggle("pb-sketching", isSketch);
    this.handles.show(source.handles, layout);
    if (isNew) this.listen();
  }

  // A copy in the page's colours and at the chart's size. A map keeps its own scale of colours.
  fitted({ data, layout, ink, paper, handles }) {
    const { width, height, color, backgroundColor, fontFamily } = this.room;
    const text = JSON.stringify({ data, layout }).replace(RegExp(`color":"(${ink}|${paper})"`, "g"), (_, colour) =>
      `color":"${colour === ink ? color : backgroundColor}"`,
    );
    const figure = JSON.parse(text);
    const canZoom = this.on.zoom && !handles.length && !matchMedia("(pointer: coarse)").matches; // a swipe must scroll
    Object.assign(figure.layout, { width, height, dragmode: canZoom ? "zoom" : false });
    figure.layout.font.family = fontFamily;
    if (width < 420) shrink(figure, width);
    return figure;
  }

  listen() {
    this.plot.on("plotly_relayout", (change) => {
      if (!Object.keys(change).some((name) => name.includes("range["))) return;
      const ends = ({ type, range }) => range.map((end) => Number((type === "log" ? 10 ** end : end).toPrecision(7)));
      this.on.zoom(this.source.name, [...ends(this.plot.layout.xaxis), ...ends(this.plot.layout.yaxis)]);
    });
    this.plot.on("plotly_doubleclick", () => this.on.zoom?.(this.source.name, null));
    this.plot.on("plotly_click", ({ points: [{ pointIndex }] }) => {
      const link = this.source.links[pointIndex?.[0]]?.[pointIndex[1]];
      if (link) this.on.open?.(link);
    });
  }

  remove() {
    this.source = this.next = null;
    this.resizes.disconnect();
    this.element.remove();
    Promise.resolve(this.drawing).then(() => Plotly.purge(this.plot));
  }
}

// For a phone, or for one chart of several: smaller type, and no numbers in cells that cannot hold them.
function shrink({ data, layout }, width) {
  const share = Math.max(11 / layout.font.size, Math.min(width / 480, 1));
  layout.font.size *= share;
  for (const side of "lrb") layout.margin[side] *= share;
  for (const trace of data) {
    for (const font of [trace.textfont, trace.colorbar?.tickfont]) if (font?.size) font.size *= share;
    if (trace.texttemplate && width / trace.x.length < 60) delete trace.texttemplate;
  }
}
