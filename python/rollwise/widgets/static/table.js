// Shows the frames that Python draws and reports what is pressed. It knows no game.

/** Makes the children of `shown` like those of `wanted`, so that focus and animations carry on. */
function morph(shown, wanted) {
  const nodes = [...wanted.childNodes];
  nodes.forEach((node, index) => {
    const old = shown.childNodes[index];
    if (!old) {
      shown.append(node);
    } else if (old.nodeName !== node.nodeName || old.dataset?.key !== node.dataset?.key) {
      old.replaceWith(node);
    } else if (node.nodeType === Node.TEXT_NODE) {
      if (old.data !== node.data) old.data = node.data;
    } else {
      for (const name of old.getAttributeNames()) {
        // What the player has unfolded stays open.
        if (name !== "open" && !node.hasAttribute(name)) old.removeAttribute(name);
      }
      for (const { name, value } of node.attributes) {
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      }
      morph(old, node);
    }
  });
  while (shown.childNodes.length > nodes.length) shown.lastChild.remove();
}

/** Keeps the keyboard at the table when the focused control has gone or become another. */
function refocus(root, { action, value }) {
  const controls = [...root.querySelectorAll("[data-action]")];
  const same = controls.find(({ dataset }) => dataset.action === action && dataset.value === value);
  (same ?? root.querySelector("[data-default]") ?? root).focus({ preventScroll: true });
}

/** Brings the column of the player whose turn it is into view, on a card too wide to fit. */
function reveal(root) {
  const heading = root.querySelector("thead [aria-current]");
  const scroller = heading?.closest(".rw-scroll");
  scroller?.scrollTo({ left: heading.offsetLeft + heading.offsetWidth - scroller.clientWidth });
}

function step(root, direction) {
  const listed = [...root.querySelectorAll("[data-listed]")];
  const at = listed.indexOf(root.querySelector(":focus"));
  const next = listed.at(at < 0 ? Math.min(direction, 0) : (at + direction) % listed.length);
  next?.focus();
}

const isForJupyter = (event) =>
  event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter");

function render({ model, el }) {
  const root = el.appendChild(document.createElement("div"));
  root.tabIndex = 0;
  root.setAttribute("role", "group");
  root.setAttribute("aria-label", "Game table");
  let timer, moment;

  const send = (action, value) => model.send({ action, value, moment });

  function show() {
    const frame = model.get("_frame");
    const focused = root.querySelector(":focus");
    const control = { ...focused?.dataset };
    const template = document.createElement("template");
    template.innerHTML = frame.html;
    root.className = `${frame.classes} rw-game`;
    morph(root, template.content);
    if (focused && (control.action || !focused.isConnected)) refocus(root, control);
    if (frame.moment !== moment) reveal(root);
    moment = frame.moment;
    clearTimeout(timer);
    if (frame.pause !== null) timer = setTimeout(() => send("advance"), 1000 * frame.pause);
  }

  root.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-action]");
    // The second half of a double click must not spend another roll or draw another card.
    if (!button?.dataset.action || (event.detail > 1 && !button.dataset.repeats)) return;
    // A die lifts at once, however far away the kernel is.
    if (button.ariaPressed) button.ariaPressed = String(button.ariaPressed !== "true");
    send(button.dataset.action, button.dataset.value);
  });

  root.addEventListener("change", ({ target }) => send(target.dataset.action, target.value));

  // Jupyter sees keys first, and would take "1" and "R" as commands to change the cell's type.
  const claimKey = (event) =>
    root.toggleAttribute("data-lm-suppress-shortcuts", !isForJupyter(event));
  window.addEventListener("keydown", claimKey, true);

  root.addEventListener("keydown", (event) => {
    if (isForJupyter(event)) return;
    const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const button = root.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}" i]`);
    if (direction && !event.target.matches("select")) step(root, direction);
    else if (button && !event.repeat) button.click();
    // Holding Enter down would otherwise press each button that the focus lands on.
    else if (!(event.repeat && event.key === "Enter")) return;
    event.preventDefault();
    event.stopPropagation();
  });

  model.on("change:_frame", show);
  show();
  return () => {
    clearTimeout(timer);
    window.removeEventListener("keydown", claimKey, true);
    model.off("change:_frame", show);
  };
}

export default { render };
