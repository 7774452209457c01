// Plotly needs 40 ms or more for a new picture. While the hand moves, the same traces and ticks are sketched in its
// frame as plain SVG, which takes about 3 ms. Plotly takes over again on release.
import { setHtml } from "./dom.js";

const DASHES = { dot: [1, 1], dash: [3, 3], longdash: [5, 5], dashdot: [3, 1, 1, 1], longdashdot: [5, 2, 1, 2] };
const ring = (count, radius, turn = 0) =>
  Array.from({ length: count }, (_, i) => {
    const [angle, length] = [2 * Math.PI * (i / count + turn), radius[i % radius.length]];
    return [length * Math.sin(angle), -length * Math.cos(angle)];
  });
const plus = (turn) => [0, 1, 2, 3].flatMap((arm) => [[-0.051, 1.26], [0.051, 1.26], [0.125, 0.57]].map(([by, length]) => ring(1, [length], turn + arm / 4 + by)[0]));
const SHAPES = {
  square: ring(4, [1.41], 1 / 8),
  diamond: ring(4, [1.3]),
  cross: plus(0),
  x: plus(1 / 8),
  star: ring(10, [1.4, 0.53]),
  pentagon: ring(5, [1]),
  "triangle-up": ring(3, [1.15]),
  "triangle-down": ring(3, [1.15], 1 / 2),
};

const short = (value) => Math.round(value * 10) / 10;
export const dashesOf = (dash, unit) => (DASHES[dash] ?? []).map((length) => length * unit).join(" ");

export function markerSvg({ symbol = "circle", color, size }, points) {
  const shape = SHAPES[symbol.replace("-open", "")];
  const outlines = points.map((point, i) => {
    if (!point) return "";
    const [[x, y], r] = [point, (size[i] ?? size) / 2];
    if (shape) return `M${shape.map(([dx, dy]) => `${short(x + r * dx)},${short(y + r * dy)}`).join("L")}Z`;
    return `M${short(x - r)},${y}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
  });
  return `<path d="${outlines.join("")}" ${symbol.endsWith("open") ? `fill="none" stroke-width="1.5" stroke` : "fill"}="${color}"/>`;
}

function scale({ type, range: [low, high] }, from, to) {
  return (value) => {
    const along = ((type === "log" ? Math.log10(Math.max(value, 1e-300)) : value) - low) / (high - low);
    return short(from + (to - from) * Math.min(Math.max(along, -50), 50));
  };
}

function scatter({ x, y, mode, line, marker, fillcolor, text, textposition, textfont }, across, up) {
  const points = x.map((_, i) => x[i] !== null && y[i] !== null && [across(x[i]), up(y[i])]);
  const path = points.map((point, i) => (point ? `${points[i - 1] ? "L" : "M"}${point}` : "")).join("");
  let svg = fillcolor ? `<path d="${path}" fill="${fillcolor}"/>` : "";
  if (mode.includes("lines")) {
    const dashes = dashesOf(line.dash, Math.max(line.width, 3));
    svg += `<path d="${path}" fill="none" stroke="${line.color}" stroke-width="${line.width}" stroke-dasharray="${dashes}"/>`;
  }
  if (mode.includes("markers") && marker.opacity !== 0) svg += markerSvg(marker, points);
  if (!mode.includes("text")) return svg;
  const [down, right] = textposition.split(" ").map((side) => ({ top: -1, bottom: 1, left: -1, right: 1 })[side] ?? 0);
  const [gap, anchor] = [marker ? marker.size / 1.6 + 1 : 0, ["end", "middle", "start"][right + 1]];
  const label = ([x, y], words) => `<text x="${x + right * gap}" y="${y + down * gap + textfont.size * (down / 2 + 0.25)}">${words}</text>`;
  const labels = points.map((point, i) => (point ? label(point, text[i]) : ""));
  return `${svg}<g text-anchor="${anchor}" font-size="${textfont.size}" fill="${textfont.color}">${labels.join("")}</g>`;
}

function bar({ x, y, width, marker }, across, up) {
  const bars = x.map((at, i) => `M${across(at - width / 2)},${up(0)}V${up(y[i] ?? 0)}H${across(at + width / 2)}V${up(0)}Z`);
  return `<path d="${bars.join("")}" fill="${marker.color}"/>`;
}

// A heatmap has one pixel for each cell, on a canvas that the browser stretches.
function paint(canvas, { x, y, z, zmin, zmax, colorscale }, across, up) {
  const [text, bytes] = [atob(z.bdata), new Uint8Array(4 * x.length * y.length)];
  for (let i = 0; i < bytes.length; i++) bytes[i] = text.charCodeAt(i);
  Object.assign(canvas, { width: x.length, height: y.length });
  const [values, image] = [new Float32Array(bytes.buffer), new ImageData(x.length, y.length)];
  const stops = colorscale.map(([, hex]) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)));
  for (let i = 0; i < values.length; i++) {
    if (Number.isNaN(values[i])) continue;
    const at = Math.min(Math.max((values[i] - zmin) / (zmax - zmin), 0), 0.9999) * (stops.length - 1);
    const [low, high, share] = [stops[Math.floor(at)], stops[Math.floor(at) + 1], at % 1];
    for (let channel = 0; channel < 3; channel++) image.data[4 * i + channel] = low[channel] + share * (high[channel] - low[channel]);
    image.data[4 * i + 3] = 255;
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
  const [wide, tall] = [(across(x.at(-1)) - across(x[0])) / (x.length - 1), (up(y.at(-1)) - up(y[0])) / (y.length - 1)];
  canvas.style.transform = `matrix(${wide}, 0, 0, ${tall}, ${across(x[0]) - wide / 2}, ${up(y[0]) - tall / 2})`;
}

function scenery({ xaxis, yaxis, shapes, font }, across, up, { width, height }) {
  const ticks = ({ tickvals = [], ticktext }, place, length) =>
    tickvals.map((value, i) => [place(value), ticktext[i]]).filter(([at]) => at >= -1 && at <= length + 1);
  const [columns, rows] = [ticks(xaxis, across, width), ticks(yaxis, up, height)];
  const grid = [...columns.map(([x]) => `M${x},0V${height}`), ...rows.map(([y]) => `M0,${y}H${width}`)];
  const strips = shapes.map(({ xref, x0, x1, y0, y1, fillcolor, label }) => {
    const [left, right, top, bottom] = xref ? [0, width, up(y1), up(y0)] : [across(x0), across(x1), 0, height];
    const words = `<text x="${right - 3}" y="${top + 3 + label.font.size}" font-size="${label.font.size}" text-anchor="end">${label.text}</text>`;
    return `<path d="M${left},${top}H${right}V${bottom}H${left}Z" fill="${fillcolor}"/>${words}`;
  });
  const labels = [
    ...columns.map(([x, text]) => `<text x="${x}" y="${height + 1 + font.size}" text-anchor="middle">${text}</text>`),
    ...rows.map(([y, text]) => `<text x="-1" y="${y + 0.35 * font.size}" text-anchor="end">${text}</text>`),
  ];
  const lines = `<path d="${grid.join("")}" stroke="${xaxis.gridcolor}"/><path d="M0,0V${height}H${width}" fill="none" stroke="${xaxis.linecolor}"/>`;
  return `<g font-size="${font.size}" fill="${font.color}">${strips.join("")}${lines}${labels.join("")}</g>`;
}

// What a sketch leaves to Plotly. If that changes, Plotly must draw.
export function frameOf({ data, layout: { xaxis, yaxis, shapes, ...rest } }) {
  const bars = data.map(({ colorbar }) => colorbar).filter(Boolean);
  return JSON.stringify([rest, xaxis.title, yaxis.title, yaxis.scaleanchor && [xaxis.range, yaxis.range], bars]);
}

export const SKETCH = "<svg></svg><div><canvas></canvas><svg></svg></div>";

// `element` holds SKETCH, and covers the area inside the axes. The server has escaped every text in the figure.
export function sketch(element, { data, layout }, area) {
  const [across, up] = [scale(layout.xaxis, 0, area.width), scale(layout.yaxis, area.height, 0)];
  const [behind, canvas, svg] = element.querySelectorAll("svg, canvas");
  const heatmap = data.find(({ type }) => type === "heatmap");
  setHtml(behind, scenery(layout, across, up, area));
  canvas.hidden = !heatmap;
  if (heatmap) paint(canvas, heatmap, across, up);
  const layer = (type, draw) => data.filter((trace) => trace.type === type).map((trace) => `<g opacity="${trace.opacity ?? 1}">${draw(trace, across, up)}</g>`);
  setHtml(svg, [...layer("bar", bar), ...layer("scatter", scatter)].join(""));
}
