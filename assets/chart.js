// Draws a figure with Plotly.react, so that the chart updates in place and keeps its zoom and legend.

function loadPlotly(source) {
  window.plotlyLoading ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: source, onload: resolve, onerror: reject });
    document.head.append(script);
  });
  return window.plotlyLoading;
}

// Only the browser knows how many rows a legend needs. So it gets ample room, and the chart is cropped to fit.
function legendBelow(layout) {
  const { l, r, t, b } = layout.margin;
  const place = { x: -(l - 4) / (layout.width - l - r), y: -b / (layout.height - t - b), xanchor: "left" };
  Object.assign(layout.legend, place, { orientation: "h", maxheight: 600 });
  layout.margin.b += 600;
  layout.height += 600;
}

// On a phone there is no room beside the curves for their names.
function namesIntoLegend(layout, traces) {
  const names = layout.annotations.filter((label) => label.xref === "paper").map((label) => label.text);
  layout.annotations = layout.annotations.filter((label) => label.xref !== "paper");
  for (const trace of traces) if (trace.line && trace.opacity === 1 && names.includes(trace.name)) trace.showlegend = true;
  layout.font.size = layout.legend.font.size = 14;
}

// The figure in the page's colours, laid out for the chart's width.
function fitted(chart, figure) {
  const { ink, paper } = chart.source;
  const style = getComputedStyle(chart);
  const themed = { [ink]: style.color, [paper]: style.backgroundColor };
  const { data, layout } = JSON.parse(figure, (_, value) => (value === ink || value === paper ? themed[value] : value));
  const height = layout.height;
  layout.font.family = style.fontFamily;
  layout.width = chart.clientWidth;
  const narrow = layout.width < 560 && layout.margin.r > 200;
  if (narrow) namesIntoLegend(layout, data);
  if (narrow) Object.assign(layout.margin, { l: 58, r: data.some((trace) => trace.showscale) ? 100 : 12 });
  if (narrow || layout.legend.orientation === "h") legendBelow(layout);
  return { data, layout, height };
}

async function draw(chart) {
  const { data, layout, height } = fitted(chart, chart.shown);
  // When only the curves move, Plotly can leave the axes and the legend alone, which takes a third less time.
  const [before, moving] = [chart.scenery, data.map(({ x, y, text }) => ({ x, y, text }))];
  chart.scenery = JSON.stringify([layout, data.map((trace) => ({ ...trace, x: 0, y: 0, text: 0 }))]);
  if (chart.scenery === before && layout.xaxis.range && layout.yaxis.range && data.every(({ type }) => type === "scatter")) {
    const atOnce = { mode: "immediate", frame: { duration: 0, redraw: false }, transition: { duration: 0 } };
    return Plotly.animate(chart, { data: moving }, atOnce).catch(() => {}); // it rejects when a newer one takes over
  }
  await Plotly.react(chart, data, layout, chart.source.config);
  const below = layout.legend.orientation === "h" ? chart.querySelector(".legend .bg")?.getAttribute("height") : 0;
  chart.style.height = `${height + Number(below ?? 0)}px`;
}

function createChart(parent) {
  const chart = parent.appendChild(document.createElement("div"));
  chart.className = "pb-chart";
  chart.setAttribute("role", "figure");
  const redraw = () => chart.layout && chart.clientWidth && draw(chart);
  new ResizeObserver(() => chart.clientWidth !== chart.layout?.width && redraw()).observe(chart);
  // The style sheet gives the text colour a transition, so that a change of theme raises an event.
  chart.addEventListener("transitionend", (event) => event.target === chart && redraw());
  return chart;
}

export default function mount({ data, parentElement, setTriggerValue }) {
  const chart = parentElement.querySelector(".pb-chart") ?? createChart(parentElement);
  const player = parentElement.querySelector(".pb-player") ?? createPlayer(parentElement, chart);
  const before = chart.source;
  Object.assign(chart, { source: data, trigger: setTriggerValue });
  if (before?.figure === data.figure && before.frames.length === data.frames.length) return;
  chart.shown = player.receive(data, before);
  chart.setAttribute("aria-label", data.description);
  chart.style.height ||= `${data.height}px`;
  chart.classList.toggle("clickable", data.clickable);
  loadPlotly(data.script).then(async () => {
    await draw(chart);
    chart.removeAllListeners("plotly_click");
    if (data.clickable) chart.on("plotly_click", ({ points }) => chart.trigger("clicked", [points[0].x, points[0].y]));
    if (data.frames.length) drawStills(chart);
  });
}
