// A slider over frames that are already in the browser, so the curves move during the drag. It follows chart.js.

// Plotly needs about 50 ms for a frame. So each is drawn once out of sight, and a drag shows those stills.
async function drawStills(chart) {
  const { xaxis, yaxis } = chart.layout;
  const hidden = chart.data.filter((trace) => trace.visible === "legendonly").map((trace) => trace.legendgroup);
  const { frames } = chart.source;
  const look = JSON.stringify([chart.clientWidth, getComputedStyle(chart).color, xaxis.range, yaxis.range, hidden, frames]);
  if (chart.stills?.look === look) return;
  const stills = (chart.stills = Object.assign([], { look }));
  const twin = document.body.appendChild(document.createElement("div"));
  twin.style = "position: fixed; top: 0; visibility: hidden";
  for (const frame of frames) {
    await new Promise((resolve) => setTimeout(resolve));
    if (chart.stills !== stills) break;
    const { data, layout } = fitted(chart, frame.figure);
    [layout.xaxis.range, layout.yaxis.range] = [[...xaxis.range], [...yaxis.range]];
    for (const trace of data) if (hidden.includes(trace.legendgroup)) trace.visible = "legendonly";
    await Plotly.react(twin, data, layout, { staticPlot: true });
    stills.push([...twin.querySelectorAll(".main-svg")].map((layer) => layer.cloneNode(true)));
  }
  Plotly.purge(twin);
  twin.remove();
}

function createPlayer(parent, chart) {
  const player = parent.appendChild(document.createElement("div"));
  player.className = "pb-player";
  player.innerHTML = '<button class="pb-button">Play</button><input type="range" aria-label="Frame"><output></output>';
  const [button, slider, label] = player.children;
  const cover = Object.assign(document.createElement("div"), { className: "pb-still" });
  const frame = () => chart.source.frames[slider.value];
  let playing, resting;

  function show() {
    slider.ariaValueText = label.textContent = frame().label;
    chart.shown = frame().figure;
    const still = chart.stills?.[slider.value];
    if (still) chart.querySelector(".svg-container").appendChild(cover).replaceChildren(...still);
    clearTimeout(resting);
    resting = setTimeout(() => draw(chart).then(() => cover.remove()), still ? 250 : 0);
  }
  function pause() {
    playing = clearInterval(playing);
    button.textContent = "Play";
  }
  function stopHere() {
    pause();
    chart.trigger("played", frame().value);
  }
  function advance() {
    if (slider.value === slider.max) return stopHere();
    slider.stepUp();
    show();
  }

  slider.addEventListener("input", pause);
  slider.addEventListener("input", show);
  slider.addEventListener("change", stopHere);
  for (const event of ["pointerenter", "focusin"]) player.addEventListener(event, () => chart.layout && drawStills(chart));
  button.addEventListener("click", () => {
    if (playing) return stopHere();
    if (slider.value === slider.max) slider.value = 0;
    button.textContent = "Pause";
    playing = setInterval(advance, 160);
    show();
  });

  // Take up new data, and return the figure to draw.
  player.receive = ({ figure, frames, frame: index }, before) => {
    const same = before?.frames.length === frames.length && before.frames[0]?.figure === frames[0]?.figure;
    if (!same) {
      pause();
      chart.stills = null;
    }
    if ((player.hidden = !frames.length)) return figure;
    slider.max = frames.length - 1;
    // The server's answer to an earlier stop must not pull the slider out of the visitor's hand.
    if (!(same && player.contains(document.activeElement))) slider.value = index;
    slider.ariaValueText = label.textContent = frame().label;
    return frame().figure;
  };
  return player;
}
