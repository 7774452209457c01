// A chart's key. A curve's name stands at its end where there is room, and a click on a name hides the curve.
import { button, h, rebuild } from "./dom.js";
import { dashesOf, markerSvg } from "./sketch.js";

function swatch({ line, colour, dash, marker }, ink) {
  const color = colour === ink ? "currentColor" : colour;
  const stroke = line ? `<path d="M0 7H26" stroke="${color}" stroke-width="2.5" stroke-dasharray="${dashesOf(dash, 1.8)}"/>` : "";
  const point = marker ? markerSvg({ symbol: marker, color, size: line ? 7 : 9 }, [[13, 7]]) : "";
  return h("span", { ariaHidden: "true", html: `<svg viewBox="0 0 26 14">${stroke}${point}</svg>` });
}

export function fillKey(element, entries, ink, toggle) {
  const entry = (each) =>
    button([swatch(each, ink), each.name], () => toggle?.(each.id), { ariaPressed: String(!each.hidden), disabled: !toggle, hidden: each.hidden && !toggle });
  rebuild(element, [!toggle, entries.map(({ at, ...rest }) => rest)], () => entries.map(entry));
}

// Each name goes as near to its curve's end as its neighbours allow.
export function placeNames(element, entries, heights, { height: whole, margin }) {
  const [top, bottom] = [margin.t, whole - margin.b];
  const names = entries.map(({ at }, i) => ({ name: element.children[i], height: heights[i], y: bottom - at * (bottom - top) - heights[i] / 2 }));
  names.sort((a, b) => a.y - b.y);
  // Names that would overlap form a stack, which is centred on where they want to be.
  const stacks = [];
  for (const name of names) {
    let members = [name];
    while (stacks.length && stackOf(members).y < stacks.at(-1).y + stacks.at(-1).height) members = [...stacks.pop().members, ...members];
    stacks.push(stackOf(members));
  }
  for (let { members, y } of stacks) for (const { name, height } of members) name.style.translate = `0 ${(y += height) - height}px`;

  function stackOf(members) {
    let [height, sum] = [0, 0];
    for (const member of members) [sum, height] = [sum + member.y - height, height + member.height];
    return { members, height, y: Math.max(Math.min(sum / members.length, whole - height), 0) };
  }
}
