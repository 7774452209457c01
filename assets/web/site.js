// The static site. The address is after the #, and each picture is looked up among those computed ahead.
import { nearest } from "./controls.js";
import { h, setHtml } from "./dom.js";
import { moved, onClicker } from "./lesson.js";
import { changed, pageOf, parametersOf } from "./links.js";
import { Page } from "./page.js";

const site = window.pbAbout;
const scenes = new Map();
let [entry, scene, frame] = [null, null, {}];
let held = {}; // values under the hand, which enter the address on release

const address = () => location.hash.slice(1) || "/";

// Defaults come first in the index, so a link that leaves a name out finds them.
function entryOf(link) {
  const parameters = parametersOf(link);
  const fits = ([name, text]) => (parameters.get(name) ?? text) === text;
  return site.index.find(({ page, place }) => page === pageOf(link) && Object.entries(place).every(fits));
}

// Pieces that pictures share are stored once, each before those that hold it.
function unpacked(pieces) {
  const revive = (value) => {
    if (!value || typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map(revive);
    return "@" in value ? pieces[value["@"]] : Object.fromEntries(Object.entries(value).map(([key, each]) => [key, revive(each)]));
  };
  pieces.forEach((piece, i) => (pieces[i] = revive(piece)));
  return pieces.at(-1);
}

// A scene is a script, since a page on file:// may not fetch.
function load(file) {
  const loading = new Promise((resolve) => {
    const script = h("script", { src: `${site.folder}/${file}`, onerror: () => (scenes.delete(file), resolve(null)) });
    script.receive = async (base64) => {
      const bytes = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]).stream();
      resolve(unpacked(await new Response(bytes.pipeThrough(new DecompressionStream("gzip"))).json()));
      script.remove();
    };
    document.head.append(script);
  });
  return scenes.set(file, loading).get(file);
}

function snapped({ stops, texts, options, default: own }, text) {
  if (options) return options.some(([key]) => key === text) ? text : own;
  return text && Number.isFinite(Number(text)) ? texts[nearest(stops, Number(text))] : own;
}

// The moves that a link asks for, at positions that were computed. Where no picture has them all, the latest wins.
function movesOf(link, latest) {
  const asked = scene.controls.map((control) => [control, snapped(control, parametersOf(link).get(control.name))]);
  const moves = asked.filter(([control, text]) => text !== control.default).map(([{ name }, text]) => [name, text]);
  const fewer = latest ? moves.filter(([name]) => name in latest) : moves.slice(0, 1);
  return [moves, fewer, []].map((pairs) => new URLSearchParams(pairs)).find((each) => String(each) in scene.answers);
}

const linkWith = (changes) => changed(scene.link, Object.fromEntries(movesOf(changed(address(), changes ?? {}), changes)));

function showScene() {
  const isHeld = Object.keys(held).length > 0;
  const link = linkWith(isHeld ? held : undefined);
  const { picture, ...answer } = scene.answers[movesOf(link)];
  frame = { ...answer, shown: scene.controls, notices: scene.notices };
  page.showFrame(frame, parametersOf(link));
  page.showValues(parametersOf(link));
  setHtml(prose, site.prose[frame.page]);
  return page.showPicture(picture, isHeld);
}

async function refresh() {
  const [link, next] = [address(), entryOf(address())];
  page.element.ariaBusy = "true";
  const loaded = next?.file && (await (scenes.get(next.file) ?? load(next.file)));
  if (link !== address()) return;
  if (next !== entry) scrollTo(0, 0);
  [entry, scene, held] = [next, loaded, {}];
  for (const anchor of document.querySelectorAll("nav a")) anchor.ariaCurrent = pageOf(anchor.hash.slice(1)) === pageOf(link) ? "page" : null;
  if (scene) await showScene();
  else {
    const notice = entry ? entry.file && "This part of the site did not load. Reload to try again." : `This site does not have that page. ${site.advice}`;
    page.showFrame((frame = { notices: [notice].filter(Boolean) }), parametersOf(link));
    setHtml(prose, site.prose[entry?.page] ?? site.prose.lessons);
  }
  document.title = [frame.lesson?.title ?? frame.title, site.title].filter(Boolean).join(" · ");
  if (link === address()) page.element.ariaBusy = "false";
}

function open(link) {
  if (link === address()) return refresh();
  page.element.ariaBusy = "true";
  location.hash = link;
}

const hand = {
  drag(changes) {
    held = changes;
    if (scene) showScene();
  },
  commit: (changes) => scene && open(linkWith(changes)),
  canMove: (names) => names.every((name) => scene?.controls.some((control) => control.name === name)),
  textOf: (name) => parametersOf(address()).get(name) ?? scene.controls.find((control) => control.name === name).default,
  open,
  visit: open,
  move(by) {
    const link = moved(parametersOf(address()), by, frame.lesson?.steps);
    if (link) open(link);
  },
  start: (name) => open(changed("/lessons", { lesson: name || null })),
  leave: () => open("/lessons"),
};

const page = new Page(hand);
const prose = h("div", { class: "pb pb-prose" });
page.parts.status.hidden = true;
document.querySelector("main").append(page.element, prose);
addEventListener("hashchange", refresh);
onClicker(() => parametersOf(address()).has("lesson") && hand.move);
refresh();
