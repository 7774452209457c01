// The panel that leads through a lesson. The place is in the link; only the student's guesses are kept here.
import { button, h, rebuild } from "./dom.js";
import { changed } from "./links.js";

// A lesson's places are counted from 0: each step has its question, and then its reveal.
const placeOf = (parameters) => 2 * ((parameters.get("step") ?? 1) - 1) + (parameters.get("phase") === "reveal");

// The link to another place in the same lesson, or null beyond its ends.
export function moved(parameters, by, steps = Infinity) {
  const place = placeOf(parameters) + by;
  if (place < 0 || place >= 2 * steps) return null;
  return changed("/lessons", { lesson: parameters.get("lesson"), step: (place >> 1) + 1, phase: place % 2 ? "reveal" : "ask" });
}

// A presenter's clicker sends Page Up and Page Down, which a slider with the focus would take too.
export function onClicker(actionNow) {
  const listen = (event) => {
    const by = { PageDown: 1, PageUp: -1 }[event.key];
    const action = by && actionNow();
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action(by);
  };
  addEventListener("keydown", listen, true);
}

export class LessonPanel {
  // `on` has move(by), leave(), and start(name).
  constructor(on) {
    this.on = on;
    this.element = h("section", { class: "pb-lesson", ariaLabel: "Lesson" });
    this.head = h("div", { class: "pb-line" });
    this.body = h("div");
    this.goal = h("p", { role: "status" });
    this.guesses = new Map();
    this.element.append(this.head, this.body, this.goal);
  }

  show(lesson, parameters) {
    this.element.hidden = !lesson;
    if (!lesson) return;
    const place = placeOf(parameters);
    const [step, isRevealed] = [(place >> 1) + 1, place % 2];
    this.id = `${parameters.get("lesson")} ${step}`;
    const { astray, ...words } = lesson;
    const hadFocus = this.head.contains(document.activeElement);
    rebuild(this.head, [lesson.title, place, astray], () => this.buttons(lesson, step, isRevealed));
    if (hadFocus && !this.head.contains(document.activeElement)) this.head.querySelector(".pb-primary").focus();
    rebuild(this.body, [words, place], () => (isRevealed ? this.reveal(lesson) : this.question(lesson)));
    this.goal.hidden = !lesson.goal || Boolean(isRevealed);
  }

  buttons({ title, steps, astray, next }, step, isRevealed) {
    const { move, leave, start } = this.on;
    const forward = isRevealed && step === steps ? [next ? "Next lesson" : "All lessons", () => start(next)] : [isRevealed ? "Next" : "Reveal", () => move(1)];
    return [
      h("small", {}, `${title} · ${step} of ${steps}`, astray && h("b", {}, " · You have left the path, so these words may not fit")),
      astray && button("Return to the path", () => move(0)),
      button("Back", () => move(-1), { disabled: step === 1 && !isRevealed }),
      button(...forward, { class: "pb-primary" }),
      button("Leave", leave),
    ];
  }

  question(lesson) {
    const feedback = h("div", { class: "pb-feedback", role: "status" });
    const guess = (value) => {
      this.guesses.set(this.id, value);
      // Without a hint, a choice is a prediction, and is judged only at the reveal.
      const isRight = this.isRight(lesson);
      if (lesson.hint || lesson.number) feedback.replaceChildren(isRight ? "✓ Right." : "✗ Not yet. ", h("div", { html: isRight ? "" : lesson.hint }));
      choices.forEach((each, i) => (each.ariaPressed = i + 1 === value));
    };
    const choices = lesson.choices.map((html, i) => button("", () => guess(i + 1), { html, ariaPressed: this.guesses.get(this.id) === i + 1 }));
    const input = h("input", { type: "text", inputMode: "decimal", ariaLabel: "Your answer", autocomplete: "off" });
    const onsubmit = (event) => {
      event.preventDefault();
      const value = numberIn(input.value, lesson.number[0]);
      if (Number.isFinite(value)) guess(value);
      else feedback.replaceChildren("Type a number, such as 0.25, 25% or 1/4.");
    };
    const answers = [...choices, lesson.number && h("form", { onsubmit }, input, h("button", {}, "Check"))];
    if (lesson.goal && lesson.hint) answers.push(button("Hint", () => feedback.replaceChildren(h("div", { html: lesson.hint }))));
    return [h("div", { html: lesson.intro }), h("div", { class: "pb-ask", html: lesson.ask }), h("div", { class: "pb-pills" }, answers, feedback)];
  }

  isRight({ answer, number }) {
    const guess = this.guesses.get(this.id);
    return number ? Math.abs(guess - number[0]) <= number[1] * (1 + 1e-9) : guess === answer;
  }

  reveal(lesson) {
    const guess = this.guesses.get(this.id);
    const said = (value) => (lesson.number ? String(value) : h("span", { html: lesson.choices[value - 1] }));
    const right = lesson.number?.[0] ?? lesson.answer;
    const mark = guess === undefined ? [] : this.isRight(lesson) ? ["✓ "] : ["✗ ", h("s", {}, said(guess)), " "];
    const verdict = right !== null && h("span", { class: "pb-verdict" }, mark, h("b", {}, said(right), ". "));
    return [h("div", { class: "pb-explain" }, verdict, h("div", { html: lesson.explain })), h("div", { class: "pb-remember", html: lesson.remember })];
  }

  showGoal(goal) {
    this.goal.textContent = goal ? `${goal.met ? "✓ Reached." : "Not yet."} ${goal.words}` : "";
    this.goal.classList.toggle("pb-met", Boolean(goal?.met));
  }
}

// "1,200" is read as twelve hundred where the answer is that large, and otherwise has a decimal comma.
function numberIn(text, answer) {
  const plain = text.replace(/\s/g, "").replace("−", "-").replace(Math.abs(answer) >= 100 ? /,(?=\d{3})/g : /^$/, "").replace(",", ".");
  const [top, bottom = 1, ...rest] = plain.replace(/%$/, "/100").split("/");
  return top && !rest.length ? top / bottom : NaN;
}
