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

async function draw(chart) {
  const { figure, config, ink, paper } = chart.source;
  const style = getComputedStyle(chart);
  const themed = { [ink]: style.color, [paper]: style.backgroundColor };
  const { data, layout } = JSON.parse(figure, (_, value) => (value === ink || value === paper ? themed[value] : value));
  const height = layout.height;
  layout.font.family = style.fontFamily;
  layout.width = chart.clientWidth;
  const narrow = layout.width < 560 && layout.legend.orientation === "v";
  if (narrow) Object.assign(layout.margin, { l: 58, r: data.some((trace) => trace.showscale) ? 100 : 12 });
  if (narrow || layout.legend.orientation === "h") legendBelow(layout);
  await Plotly.react(chart, data, layout, config);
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

export default function ({ data, parentElement, setTriggerValue }) {
  const chart = parentElement.querySelector(".pb-chart") ?? createChart(parentElement);
  if (chart.source?.figure === data.figure) return;
  chart.source = data;
  chart.setAttribute("aria-label", data.description);
  chart.style.height ||= `${data.height}px`;
  chart.classList.toggle("clickable", data.clickable);
  loadPlotly(data.script).then(async () => {
    await draw(chart);
    chart.removeAllListeners("plotly_click");
    if (data.clickable) chart.on("plotly_click", ({ points }) => setTriggerValue("clicked", [points[0].x, points[0].y]));
  });
}
