// Shows the frames that Python draws and reports what is pressed. It knows no game.

const DOUBLE_CLICK_MS = 300;
const WARY_MS = 1500;
const PATIENCE_MS = 2500;
const SILENCE =
  "The kernel is not answering. If it was restarted, run this cell again. " +
  "If it is busy, the table goes on when it is free.";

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

const isSame = (one, other) => one.action === other.action && one.value === other.value;

/** Keeps the keyboard at the table when the focused control has gone or become another. */
function refocus(root, control) {
  // A text box that has been accepted gives the keys back, or it would catch the next player's.
  const controls = [...root.querySelectorAll("[data-action]:not(input), input:focus")];
  const same = controls.find(({ dataset }) => isSame(dataset, control));
  (same ?? root.querySelector("[data-default]") ?? root).focus({ preventScroll: true });
}

/** Brings the column of the player whose turn it is into view, on a card too wide to fit. */
function reveal(root) {
  const heading = root.querySelector("thead [aria-current]");
  const scroller = heading?.closest(".rw-scroll");
  scroller?.scrollTo({ left: heading.offsetLeft + heading.offsetWidth - scroller.clientWidth });
}

function step(root, direction) {
  const column = ({ dataset }) => Number(dataset.column ?? 0);
  const listed = [...root.querySelectorAll("[data-listed]")].sort((a, b) => column(a) - column(b));
  const at = listed.indexOf(root.querySelector(":focus"));
  const next = listed.at(at < 0 ? Math.min(direction, 0) : (at + direction) % listed.length);
  next?.focus();
}

/**
 * The line to the kernel. Presses take turns: each is made once the last is answered, so that
 * quick ones act on the picture that they were meant for. A lost message is noticed by the silence.
 */
function connect(model, notice) {
  const view = Math.random();
  const presses = [];
  let sent = 0;
  let awaited, silence, pause;

  function send({ action, value, text }) {
    const id = `${view} ${++sent}`;
    silence ??= setTimeout(giveUp, PATIENCE_MS);
    try {
      model.send({ action, value, text, id, moment: model.get("_frame").moment });
    } catch {
      // Jupyter refuses to send to a kernel that it knows has gone.
      notice.textContent = SILENCE;
    }
    return id;
  }

  function giveUp() {
    // The first silence may be one lost message; the second is the kernel's.
    if (awaited === "look") notice.textContent = SILENCE;
    presses.length = 0;
    silence = undefined;
    look();
  }

  function look() {
    awaited = "look";
    send({ action: "look" });
  }

  function takeTurns() {
    while (!awaited && presses.length) {
      const control = presses.shift()();
      if (control?.action) awaited = send(control);
    }
  }

  return {
    look,
    /** `choose` gives the control, if any, when its turn has come. */
    press(choose) {
      if (notice.textContent) return;
      presses.push(choose);
      takeTurns();
    },
    heard(frame) {
      notice.textContent = "";
      if (awaited === "look" || awaited === frame.answered) awaited = undefined;
      if (!awaited) silence = clearTimeout(silence);
      clearTimeout(pause);
      if (frame.pause !== null) pause = setTimeout(send, 1000 * frame.pause, { action: "advance" });
      takeTurns();
    },
    close() {
      clearTimeout(silence);
      clearTimeout(pause);
    },
  };
}

function listenToMouse(root, line) {
  let last = { control: {}, time: 0 };
  root.addEventListener("click", ({ target, detail, timeStamp }) => {
    const button = target.closest("button[data-action]");
    const control = { ...button?.dataset };
    // The second half of a double click must not spend a roll, nor press what has come to lie there.
    const isEcho =
      detail > 1 &&
      (!isSame(control, last.control) ||
        (!control.repeats && timeStamp - last.time < DOUBLE_CLICK_MS));
    if (isEcho) return;
    last = { control, time: timeStamp };
    if (button) line.press(() => control);
  });
  root.addEventListener("change", ({ target }) => submit(target, line));
  root.addEventListener("focusin", ({ target }) => target.select?.());
}

/** Sends what a menu or a text box holds. A text box then shows what the game has, until told. */
function submit(field, line) {
  const control = { ...field.dataset, text: field.value };
  if (field.matches("input")) {
    field.value = field.defaultValue;
    // Until the next frame, keys are the table's again.
    field.readOnly = true;
  }
  line.press(() => control);
}

const isForJupyter = (event) =>
  event.ctrlKey ||
  event.metaKey ||
  event.altKey ||
  event.key === "Escape" ||
  (event.shiftKey && event.key === "Enter");

function listenToKeys(root, line, signal) {
  let last = {};

  /** The control that a key stands for in the picture now shown. */
  function choose({ key, timeStamp }) {
    const direction = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (direction) return step(root, direction);
    const selector = ["Enter", " "].includes(key)
      ? "button:focus"
      : `[aria-keyshortcuts="${CSS.escape(key)}" i]`;
    const control = { ...root.querySelector(selector)?.dataset };
    const isEcho = key === last.key && timeStamp - last.timeStamp < WARY_MS;
    if (control.wary && isEcho && control.action !== last.action) return;
    last = { key, timeStamp, action: control.action };
    return control;
  }

  // Jupyter sees keys first, and would take "X" or "D D" as commands about the cell.
  const claim = (event) => root.toggleAttribute("data-lm-suppress-shortcuts", !isForJupyter(event));
  window.addEventListener("keydown", claim, { capture: true, signal });

  root.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && event.target.matches("input")) {
      event.target.value = event.target.defaultValue;
    }
    if (isForJupyter(event)) return;
    // The notebook answers any key that reaches it by moving the focus to the cell.
    event.stopPropagation();
    const { key, target } = event;
    const isArrow = key === "ArrowDown" || key === "ArrowUp";
    const activates = key === "Enter" || key === " ";
    if (target.matches("input[data-column]") && key === "Enter") return step(root, 1);
    if (target.matches("input:read-write") && key === "Enter") {
      last = { key, timeStamp: event.timeStamp };
      return submit(target, line);
    }
    const isOwn = {
      INPUT: !isArrow && !target.readOnly,
      SELECT: isArrow || activates,
      SUMMARY: activates,
    }[target.nodeName];
    if (isOwn || !(isArrow || key.length === 1 || activates || key === "Backspace")) return;
    event.preventDefault();
    if (isArrow || !event.repeat) line.press(() => choose(event));
  });
}

function render({ model, el }) {
  const root = el.appendChild(document.createElement("div"));
  root.tabIndex = 0;
  root.setAttribute("role", "group");
  root.setAttribute("aria-label", "Game table");
  root.innerHTML = '<div class="rw-silence" role="alert"></div><div></div>';
  const [notice, picture] = root.children;
  const closing = new AbortController();
  const line = connect(model, notice);
  let moment;

  function show() {
    const frame = model.get("_frame");
    const focused = root.querySelector(":focus");
    const control = { ...focused?.dataset };
    const template = document.createElement("template");
    template.innerHTML = frame.html;
    root.className = `${frame.classes} rw-game`;
    // Chromium reports a half-typed text box as changed when it is taken away.
    const mute = (event) => event.stopPropagation();
    picture.addEventListener("change", mute);
    morph(picture, template.content);
    picture.removeEventListener("change", mute);
    if (focused && (control.action || !focused.isConnected)) refocus(root, control);
    if (root.matches(":focus")) root.querySelector("input[data-default]")?.focus();
    if (frame.moment !== moment) reveal(root);
    moment = frame.moment;
    line.heard(frame);
  }

  listenToMouse(root, line);
  listenToKeys(root, line, closing.signal);
  model.on("change:_frame", show);
  model.on("comm_live_update", line.look);
  show();
  // A table that is restored from a saved notebook has no kernel behind it.
  line.look();
  return () => {
    line.close();
    closing.abort();
  };
}

export default { render };
