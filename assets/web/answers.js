// Gets the answer to the latest link: one request at a time, from memory where it can, and ahead when idle.
import { messages } from "./server.js";

const PATIENCE_MS = 600;
const REST_MS = 250;
const RETRY_MS = 1500;
const MOST_KEPT = 250;

export class Answers {
  // `receive(message, link)` gets frames, progress, drafts, pictures and errors, and last {done: true}.
  constructor(receive) {
    this.receive = receive;
    this.kept = new Map();
    this.guesses = [];
  }

  // During a drag, a young request may finish first: its picture is nearer than none.
  want(link, isDrag) {
    [this.wanted, this.movedAt] = [link, performance.now()];
    this.isOutrun = isDrag && Boolean(this.request && !this.request.isGuess); // then a draft is better than a wait
    clearTimeout(this.timer);
    if (this.kept.has(link)) {
      this.request?.control.abort();
      this.request = null;
      for (const message of [...this.kept.get(link), { done: true }]) this.receive(message, link);
      return this.guess();
    }
    const { request } = this;
    if (request?.link === link && !request.isGuess) return;
    const left = request && isDrag && !request.isGuess && !request.hasDraft ? request.since + PATIENCE_MS - performance.now() : 0;
    if (left > 0) this.timer = setTimeout(() => this.ask(link), left);
    else this.ask(link);
  }

  stop() {
    clearTimeout(this.timer);
    this.request?.control.abort();
    this.request = this.wanted = null;
  }

  forget() {
    this.stop();
    this.kept.clear();
  }

  // Links that the hand may want next, the likeliest first.
  expect(links) {
    this.guesses = links;
    this.guess();
  }

  // Only a hand at rest leaves the machine idle.
  guess() {
    clearTimeout(this.idle);
    this.idle = setTimeout(() => {
      this.guesses = this.guesses.filter((link) => !this.kept.has(link));
      if (!this.request && this.wanted && this.guesses.length && !document.hidden) this.ask(this.guesses.shift(), true);
    }, this.movedAt + REST_MS - performance.now());
  }

  async ask(link, isGuess = false) {
    clearTimeout(this.timer);
    this.request?.control.abort();
    const request = (this.request = { link, isGuess, since: performance.now(), control: new AbortController() });
    const [lasting, tell] = [[], (message) => isGuess || this.receive(message, link)];
    let last = { error: "The server does not answer. Trying again…", isPassing: true };
    try {
      for await (const message of messages("view", { link, ...(isGuess ? { ahead: 1 } : this.isOutrun && { hurry: 1 }) }, { signal: request.control.signal })) {
        if (this.request !== request) return;
        if (message.frame) lasting.push(message);
        if (message.error || message.picture?.draft === "" || (message.frame && !message.frame.own)) last = message;
        else tell(message);
        request.hasDraft ||= Boolean(message.picture?.draft);
        if (request.hasDraft && !isGuess && this.wanted !== link) return this.ask(this.wanted);
      }
    } catch (error) {
      if (error.name === "AbortError") return;
      if (!(error instanceof TypeError)) throw error;
    }
    if (this.request !== request) return;
    this.request = null;
    if (last.error) this.guesses = [];
    else if (last.picture && !last.picture.missing.length) this.keep([link, lasting[0].frame.link], [...lasting, last]);
    // The next request leaves before this picture is drawn, so that the two overlap.
    const isBehind = !isGuess && this.wanted !== link && !this.kept.has(this.wanted);
    if (isBehind) this.ask(this.wanted);
    else if (last.isPassing && !isGuess) this.timer = setTimeout(() => this.ask(link), RETRY_MS);
    tell(last);
    if (!isBehind && !last.isPassing) tell({ done: true });
    this.guess();
  }

  keep([asked, tidied], answer) {
    this.kept.set(asked, answer);
    if (!answer[0].frame.notices.length) this.kept.set(tidied, answer);
    for (const link of this.kept.keys()) if (this.kept.size > MOST_KEPT && link !== this.wanted) this.kept.delete(link);
  }
}
