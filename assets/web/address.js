// The one state is the address. Links here leave out the server's base path, as pbviews writes them.
import { changed, pageOf, parametersOf, picked } from "./links.js";

const { base, pages, carried, always } = window.pbAbout;
const root = base.replace(/\/$/, "");

// Streamlit would write the address that it last saw, which is stale after any move.
const [push, replace] = [history.pushState.bind(history), history.replaceState.bind(history)];
history.pushState = history.replaceState = () => {};

export const address = () => (location.pathname.slice(root.length) || "/") + location.search;

// The link of one of our own pages that an <a> points to, if it does.
export function linkOf(anchor) {
  const path = anchor.pathname.startsWith(root) ? anchor.pathname.slice(root.length) : anchor.pathname;
  return anchor.origin === location.origin && !anchor.hash && pages.includes(pageOf(path)) ? (path || "/") + anchor.search : null;
}

// A preset, a lesson step or a jump sets the whole state, apart from the file and the presenting.
export const opened = (link) => changed(link, picked(address(), always));

// To another page or view goes what the visitor changed. A lesson's settings are not theirs.
export function visited(link) {
  return opened(parametersOf(address()).has("lesson") ? link : changed(link, picked(address(), carried)));
}

export function write(link, isNewStep) {
  const embedding = picked(address(), ["embed"]);
  const options = parametersOf(address()).getAll("embed_options").map((option) => `&embed_options=${encodeURIComponent(option)}`);
  const whole = changed(link, { ...embedding, embed_options: null }) + (embedding.embed ? options.join("") : "");
  if (whole !== address()) (isNewStep ? push : replace)(null, "", root + whole);
}
