// The button that copies the link, and a presenter's clicker, which sends Page Up and Page Down.

async function copy(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // A room's server is plain http, where browsers offer no navigator.clipboard.
  const field = Object.assign(document.body.appendChild(document.createElement("textarea")), { value: text });
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  if (!copied) throw new Error("not copied");
}

function createButton(parent) {
  const button = parent.appendChild(document.createElement("button"));
  Object.assign(button, { className: "pb-button", textContent: "Copy link", ariaLive: "polite" });
  button.addEventListener("click", async () => {
    button.textContent = await copy(location.href).then(() => "Copied", () => "Copy the address bar");
    button.focus();
    setTimeout(() => (button.textContent = "Copy link"), 2000);
  });
}

export default function ({ data, parentElement, setTriggerValue }) {
  if (!parentElement.querySelector("button")) createButton(parentElement);
  const onKey = (event) => {
    const move = { PageDown: 1, PageUp: -1 }[event.key];
    if (!move) return;
    // A slider that has the focus would take these keys too.
    event.preventDefault();
    event.stopPropagation();
    setTriggerValue("move", move);
  };
  window.removeEventListener("keydown", window.pbClicker, true);
  window.pbClicker = onKey;
  if (data.clicker) window.addEventListener("keydown", onKey, true);
}
