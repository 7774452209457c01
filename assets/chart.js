// Draws a figure with Plotly.react, so that the chart updates in place and keeps its zoom and legend.

function loadPlotly(source) {
  window.plotlyLoading ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: source, onload: resolve, onerror: reject });
    document.head.append(script);
  });
  return window.plotlyLoading;
}

function legendBelow(layout, traces) {
  const room = 20 * traces.filter((trace) => trace.showlegend !== false).length;
  const plotHeight = layout.height - layout.margin.t - layout.margin.b;
  layout.legend = { ...layout.legend, x: -0.15, y: -60 / plotHeight };
  layout.margin = { ...layout.margin, l: 58, r: 12, b: layout.margin.b + room + 16 };
  layout.height += room + 16;
}

function draw(chart) {
  const { figure, config, ink, paper } = chart.source;
  const style = getComputedStyle(chart);
  const themed = { [ink]: style.color, [paper]: style.backgroundColor };
  const { data, layout } = JSON.parse(figure, (_, value) => (value === ink || value === paper ? themed[value] : value));
  layout.font.family = style.fontFamily;
  layout.width = chart.clientWidth;
  if (layout.width < 560 && layout.margin.r > 150) legendBelow(layout, data);
  chart.style.height = `${layout.height}px`;
  return Plotly.react(chart, data, layout, config);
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
  chart.style.minHeight = `${data.height}px`;
  chart.classList.toggle("clickable", data.clickable);
  loadPlotly(data.script).then(async () => {
    await draw(chart);
    chart.removeAllListeners("plotly_click");
    if (data.clickable) chart.on("plotly_click", ({ points }) => setTriggerValue("clicked", [points[0].x, points[0].y]));
  });
}
