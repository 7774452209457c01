// An exported chart. Several frames get a slider that can be dragged or played.
import { Chart } from "./chart.js";
import { button, h } from "./dom.js";

export function showExport(frames, start) {
  const [chart, label, footnote] = [new Chart(), h("span"), h("p")];
  const range = h("input", { type: "range", min: 0, max: frames.length - 1, value: start, ariaLabel: "Frame" });
  let timer = null;
  const show = (isMoving) => {
    const frame = frames[range.value];
    [label.textContent, range.ariaValueText, footnote.textContent] = [frame.label, frame.label, frame.footnote];
    chart.show(frame.chart, isMoving);
  };
  const pause = () => ((timer = clearInterval(timer)), (play.textContent = "Play"));
  const advance = () => (range.value === range.max ? pause() : (range.stepUp(), show()));
  const play = button("Play", () => {
    if (timer) return pause();
    if (range.value === range.max) range.value = 0;
    [timer, play.textContent] = [setInterval(advance, 300), "Pause"];
    show();
  });
  range.oninput = () => (pause(), show(true));
  range.onchange = () => show();
  const player = frames.length > 1 ? h("div", { class: "pb-line" }, play, range, label) : "";
  document.querySelector("main").append(chart.element, player, footnote);
  show();
}
