// Joins the address, the server and the page. Every change goes through `go` or `hold`, and then `refresh`.
import { address, linkOf, opened, visited, write } from "./address.js";
import { Answers } from "./answers.js";
import { nearest } from "./controls.js";
import { h, setHtml } from "./dom.js";
import { moved, onClicker } from "./lesson.js";
import { changed, pageOf, parametersOf } from "./links.js";
import { Page } from "./page.js";
import { Player } from "./player.js";
import { post } from "./server.js";
import { Status } from "./status.js";
import { Tools } from "./tools.js";
import { Transfers } from "./transfers.js";

const GUESSES_EACH_WAY = 12;
let [frame, picture] = [{}, {}];
let held = {}; // values under the hand, which enter the address on release
let [drawing, waiters, approached, streamlitPage] = [null, [], null, null];

const isHeld = () => Object.keys(held).length > 0;
const wanted = () => (isHeld() ? changed(address(), held) : address());
const controlOf = (name) => [frame.shown, frame.folded, frame.panel].flat().find((control) => control?.name === name);
const valueOf = (name) => parametersOf(address()).get(name) ?? controlOf(name)?.default ?? null;
const listOf = (name, mark) => (valueOf(name) ?? "").split(mark).filter(Boolean);

function withResets(changes) {
  const resets = Object.keys(changes).flatMap((name) => controlOf(name)?.resets ?? []);
  return { ...Object.fromEntries(resets.map((name) => [name, null])), ...changes };
}

function go(link) {
  player.cancel();
  held = {};
  write(link, true);
  refresh();
}

function refresh() {
  status.draft = "";
  status.expect(stop);
  showValues();
  answers.want(wanted(), isHeld());
}

function showValues() {
  const parameters = parametersOf(wanted());
  page.showValues(parameters);
  if (!isHeld() || player.run) tools.show({ frame, picture, link: wanted() }); // no menu can be used during a drag
  player.show(controlOf(parameters.get("play")), parameters);
}

function stop() {
  player.pause();
  answers.stop();
  status.halt("Stopped.", "Go on", refresh);
}

async function receive(message, link) {
  if (message.frame) {
    if (frame.own !== message.frame.own) [picture, approached] = [{}, null];
    frame = message.frame;
    if (link === address() && !isHeld()) write(frame.link, false);
    page.showFrame(frame, parametersOf(frame.link));
    followInStreamlit();
  } else if (message.picture) {
    picture = message.picture;
    status.fresh(picture.draft);
    if (picture.draft) status.progress({}, stop);
    else if (link !== answers.wanted) status.expect(stop);
    drawing = page.showPicture(picture, isHeld());
  } else if (message.error) return status.halt(message.error, message.isPassing ? "" : "Try again", refresh);
  else if (!message.done) return status.progress(message, stop);
  else {
    await drawing;
    if (link !== answers.wanted) return;
    status.rest();
    for (const resolve of waiters.splice(0)) resolve();
    return guess();
  }
  showValues();
}

// While nothing else is asked for, fetch the positions around the slider that the hand is on.
function guess() {
  const { name, stops, type } = controlOf(approached) ?? {};
  if (type !== "slider") return answers.expect([]);
  const value = parametersOf(wanted()).get(name) ?? valueOf(name);
  const at = value === "auto" ? stops.length >> 1 : nearest(stops, Number(value));
  const around = Array.from({ length: GUESSES_EACH_WAY }, (_, i) => [stops[at + i + 1], stops[at - i - 1]]).flat();
  answers.expect(around.filter((stop) => stop !== undefined).map((stop) => changed(address(), withResets({ [name]: String(stop) }))));
}

const hand = {
  hold(changes) {
    held = withResets(changes);
    refresh();
  },
  drag(changes) {
    if (player.run) player.pause();
    hand.hold(changes);
  },
  commit(changes) {
    const all = { ...player.run?.changes, ...changes };
    const isChange = Object.entries(all).some(([name, text]) => text !== valueOf(name));
    go(isChange ? changed(address(), withResets(all)) : address());
  },
  approach({ name }) {
    approached = name;
    guess();
  },
  settled: () => new Promise((resolve) => waiters.push(resolve)),
  pause: () => player.pause(),
  play(name, fromStart = true) {
    hand.commit({ play: name });
    player.play(fromStart);
  },
  open: (link) => go(opened(link)),
  visit: (link) => go(visited(link)),
  act({ link, changes, walks, plays }) {
    if (link) hand.open(link);
    else if (plays) hand.play(plays, false);
    else walks ? player.walk(changes) : hand.commit(changes);
  },
  textOf: valueOf,
  hide(id) {
    const hidden = listOf("hide", ",");
    hand.commit({ hide: (hidden.includes(id) ? hidden.filter((other) => other !== id) : [...hidden, id]).join(",") || null });
  },
  zoom(chart, ends) {
    const others = listOf("zoom", ";").filter((pair) => !pair.startsWith(`${chart}:`));
    hand.commit({ zoom: [...others, ...(ends ? [`${chart}:${ends}`] : [])].join(";") || null });
  },
  reveal(by) {
    const count = Math.max(Number(valueOf("reveal") ?? picture.series) + by, 0);
    hand.commit({ reveal: count < picture.series ? String(count) : null });
  },
  move(by) {
    const link = moved(parametersOf(address()), by, frame.lesson?.steps);
    if (link) hand.open(link);
  },
  start: (name) => hand.open(changed("/lessons", { lesson: name || null })),
  leave: () => hand.commit({ lesson: null, step: null, phase: null, reveal: null }),
  export: (name, form) => (player.pause(), transfers.export(address(), name, form)),
  async fetch(names) {
    await transfers.run("The download", "fetch", { names });
    answers.forget();
    refresh();
  },
  async upload(file) {
    const answer = await (file ? transfers.upload(file) : post("here", { without_file: 1 }));
    if (!answer) return;
    answers.forget();
    const unset = Object.fromEntries([...window.pbAbout.reading, "certified_set", "cap", "pin", "zoom"].map((name) => [name, null]));
    go(changed(address(), { ...unset, file: answer.digest ?? null }));
  },
};

const page = new Page(hand);
const status = new Status(page.parts.status, page.element);
const tools = new Tools(page.parts.tools, hand);
const player = new Player(page.parts.player, hand);
const transfers = new Transfers();
const answers = new Answers(receive);
const prose = h("div", { class: "pb pb-prose" });
page.parts.notices.after(transfers.element);

// Streamlit turns to the page of the address when it hears of a move in history.
function followInStreamlit() {
  prose.hidden = Boolean(frame.own) || streamlitPage !== frame.page;
  if (streamlitPage && streamlitPage !== pageOf(address()) && frame.page === pageOf(address())) {
    streamlitPage = null;
    dispatchEvent(new PopStateEvent("popstate"));
  }
}

window.pbMount = (parent, data) => {
  if (page.element.parentNode !== parent) parent.append(tools.corner, page.element, prose);
  setHtml(prose, data.prose);
  streamlitPage = data.page;
  followInStreamlit();
};

addEventListener("popstate", (event) => event.isTrusted && go(address()));

addEventListener(
  "click",
  (event) => {
    const anchor = event.target.closest?.("a[href]");
    const link = anchor && !(event.ctrlKey || event.metaKey || event.shiftKey) && linkOf(anchor);
    if (!link) return;
    if (anchor.closest(".pb")) return event.preventDefault(), hand.open(link);
    streamlitPage = null; // its navigation is already turning
    hand.visit(link.split("?")[0]);
  },
  true,
);

onClicker(() => {
  const parameters = parametersOf(address());
  return parameters.has("lesson") ? hand.move : parameters.has("present") && picture.series && hand.reveal;
});

refresh();
