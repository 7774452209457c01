// A control shows the text that the link has for its setting, and asks for a change. It keeps no value.
import { button, h } from "./dom.js";

// Each maker returns [heading's parts, body, show(text)]. `hand` has drag(changes), commit(changes) and upload(file).
const MAKERS = { slider, span: slider, number: field, text: field, choice, choices, file };

export function nearest(stops, value) {
  return stops.reduce((best, stop, i) => (Math.abs(stop - value) < Math.abs(stops[best] - value) ? i : best), 0);
}

const written = (value) => (value && Math.abs(value) < 1e-4 ? value.toExponential() : String(value));

// "0,1" is a tenth, and "8,000" and "8 000" are eight thousand where the number must be whole.
function typed(text, { stops, whole, optional }) {
  if (optional && ["", "auto"].includes(text.trim().toLowerCase())) return "auto";
  const plain = text.replace("−", "-").replace(whole ? /[\s,]+(?=\d{3})/g : /\s/g, "").replace(",", ".");
  const [value, low, high] = [plain.trim() ? Number(plain) : NaN, stops[0], stops.at(-1)];
  if (value >= low && value <= high && !(whole && value % 1)) return String(value);
  throw new RangeError(`Type ${whole ? "a whole number" : "a number"} from ${written(low)} to ${written(high)}.`);
}

function box(control, label, commit) {
  const input = h("input", { type: "text", ariaLabel: label, spellcheck: false, autocomplete: "off" });
  const fault = h("small", { class: "pb-fault", role: "alert" });
  input.onchange = () => {
    try {
      commit(control.stops ? typed(input.value, control) : input.value.trim());
      fault.textContent = "";
    } catch (error) {
      fault.textContent = error.message;
    }
  };
  const show = (text) => {
    if (input.shown === text) return; // leave what is being typed alone
    input.shown = text;
    [input.value, fault.textContent] = [control.stops && text !== "auto" ? written(Number(text)) : text, ""];
  };
  return { input, fault, show };
}

function field(control, hand) {
  const { input, fault, show } = box(control, control.label, (text) => hand.commit({ [control.name]: text }));
  return [[input], [fault], show];
}

function slider(control, hand) {
  const { name, label, stops, optional, only } = control;
  const labels = control.type === "span" ? [`${label}, lowest`, `${label}, highest`] : [label];
  let ends = [];
  // One end of a span pushes the other along.
  const moved = (i, text) => {
    const pushed = (end, j) => (j === i || (j > i ? +end < +text : +end > +text) ? text : end);
    return { [name]: ends.map(pushed).join(",") };
  };
  const boxes = labels.map((each, i) => box(control, `Value of ${each}`, (text) => hand.commit(moved(i, text))));
  const ranges = labels.map((ariaLabel, i) => {
    const range = h("input", { type: "range", min: 0, max: stops.length - 1, ariaLabel });
    let [pending, isKeyDown] = [null, false];
    const release = () => {
      if (pending) hand.commit(pending);
      [pending, isKeyDown] = [null, false];
    };
    range.oninput = () => hand.drag((pending = moved(i, String(stops[range.value]))));
    range.onkeydown = () => void (isKeyDown = true); // a held key is one move, though it raises many changes
    range.onchange = () => void (isKeyDown || release());
    range.onkeyup = range.onblur = range.onpointerup = release;
    range.onpointerenter = range.onfocus = () => hand.approach?.(control);
    return range;
  });
  const auto = optional && h("input", { type: "checkbox", ariaLabel: `${label} on auto` });
  if (auto) auto.onchange = () => hand.commit({ [name]: auto.checked ? "auto" : String(stops[ranges[0].value]) });
  const show = (text) => {
    ends = text.split(",");
    ranges.forEach((range, i) => {
      range.value = text === "auto" ? stops.length >> 1 : nearest(stops, Number(ends[i]));
      range.ariaValueText = ends[i];
      boxes[i].show(ends[i]);
      boxes[i].input.readOnly = Boolean(only);
    });
    track.classList.toggle("pb-auto", text === "auto");
    if (auto) auto.checked = text === "auto";
  };
  const track = h("div", { class: `pb-track pb-${control.type}` }, ranges);
  const body = h("div", { class: "pb-line" }, track, auto && h("label", {}, auto, "Auto"));
  return [boxes.map(({ input }) => input), [body, ...boxes.map(({ fault }) => fault)], show];
}

function choice({ name, label, options }, hand) {
  if (options.length > 3 || options.map(([, text]) => text).join().length > 30) {
    const select = h("select", { ariaLabel: label }, options.map(([value, text]) => h("option", { value }, text)));
    select.onchange = () => hand.commit({ [name]: select.value });
    return [[], [select], (text) => (select.value = text)];
  }
  const buttons = options.map(([key, text]) => button(text, () => hand.commit({ [name]: key })));
  const show = (text) => buttons.forEach((each, i) => (each.ariaPressed = options[i][0] === text));
  return [[], [h("div", { class: "pb-segments", role: "group", ariaLabel: label }, buttons)], show];
}

function choices({ name, label, options }, hand) {
  let chosen = [];
  const toggled = (key) => (chosen.includes(key) ? chosen.filter((other) => other !== key) : [...chosen, key]);
  const buttons = options.map(([key, text]) => button(text, () => hand.commit({ [name]: toggled(key).join(",") })));
  const show = (text) => {
    chosen = text.split(",").filter(Boolean);
    buttons.forEach((each, i) => (each.ariaPressed = chosen.includes(options[i][0])));
  };
  return [[], [h("div", { class: "pb-pills", role: "group", ariaLabel: label }, buttons)], show];
}

function file({ label, help, file: name }, hand) {
  const input = h("input", { type: "file", ariaLabel: label });
  input.onchange = () => {
    if (input.files[0]) hand.upload(input.files[0]);
    input.value = ""; // so that the same file can be chosen again
  };
  const zone = h("label", { class: "pb-drop" }, input, h("b", {}, name ? "Bring another file" : "Choose or drop a file"), help);
  const held = name && h("div", { class: "pb-line" }, h("span", {}, name), button("Remove", () => hand.upload(null)));
  return [[], [zone, held], () => {}];
}

export class Controls {
  constructor(hand) {
    this.hand = hand;
    this.element = h("div", { class: "pb-controls" });
    this.made = new Map();
  }

  // A control that is unchanged stays in place, since it may be under the hand.
  set(controls) {
    const made = new Map(controls.map((control) => [JSON.stringify(control), control]));
    for (const [key, control] of made) made.set(key, this.made.get(key) ?? this.make(control));
    for (const [key, { element }] of this.made) if (!made.has(key)) element.remove();
    [...made.values()].forEach(({ element }, i) => {
      if (this.element.children[i] !== element) this.element.insertBefore(element, this.element.children[i] ?? null);
    });
    this.made = made;
  }

  make(control) {
    const [beside, body, show] = MAKERS[control.type](control, this.hand);
    const help = control.help && control.type !== "file" && h("small", { hidden: true }, control.help);
    const more = { class: "pb-help", title: control.help, ariaLabel: `About ${control.label}` };
    const about = help && button("?", () => (help.hidden = !help.hidden), more);
    const heading = h("div", { class: "pb-line" }, h("span", {}, control.label, about), beside);
    return { control, show, element: h("div", { class: `pb-control pb-is-${control.type}` }, heading, body, help) };
  }

  show(parameters) {
    for (const { control, show, element } of this.made.values()) {
      const text = parameters.get(control.name) ?? control.default;
      element.classList.toggle("pb-changed", text !== control.default);
      show(text);
    }
  }
}
