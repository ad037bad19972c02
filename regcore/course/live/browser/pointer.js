// Mouse, touch and keyboard in a panel. What changes the figure is sent to session.py as a gesture.
import { element } from "./data.js";
import { describe } from "./tooltip.js";

const MOUSE_REACH = 12; // pixels
const FINGER_REACH = 20;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const within = (fraction) => Math.min(1, Math.max(0, fraction));

function position(plot, event) {
  const box = plot.node.getBoundingClientRect();
  return [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
}

function handleNear(plot, at, reach) {
  const [across, up] = at;
  const handles = plot.layer.handles ?? [];
  let found = null;
  for (let n = 0; 2 * n < handles.length; n++) {
    const dx = (handles[2 * n] - across) * plot.moving.width;
    const distance = Math.hypot(dx, (handles[2 * n + 1] - up) * plot.moving.height);
    if (distance < reach) [found, reach] = [n, distance];
  }
  return found;
}

// `role` says what the panel does: its `number`, whether it is the `board`, and whether it
// `slides` a control across and up. `host.send` is null once nothing can answer.
export function listen(plot, role, tooltip, host) {
  const { node } = plot;
  const sliding = role.slides.some(Boolean);
  node.classList.toggle("regcore-pad", sliding || role.board);
  // A finger that goes up or down scrolls the page, unless that moves a slider.
  node.classList.toggle("regcore-no-scroll", role.slides[1]);
  const gesture = (kind, [across, up], more) =>
    host.send?.({ kind, panel: role.number, across: within(across), up: within(up), ...more });
  const reach = (event) => (event.pointerType === "touch" ? FINGER_REACH : MOUSE_REACH);
  let [pressed, drag] = [null, null];

  const pull = (event) => {
    const [across, up] = position(plot, event);
    drag.moved = true;
    tooltip.hide();
    if (drag.point === null) gesture("slide", [across, up]);
    else gesture("lift", [across, up + drag.offset], { point: drag.point });
  };
  node.onpointerdown = (event) => {
    if (event.button !== 0) return;
    const at = position(plot, event);
    const point = handleNear(plot, at, reach(event));
    pressed = at;
    if (!host.send || (point === null && !sliding)) return;
    const offset = point === null ? 0 : plot.layer.handles[2 * point + 1] - at[1];
    drag = { point, offset, x: event.clientX, y: event.clientY };
    node.setPointerCapture(event.pointerId);
    if (point === null && event.pointerType !== "touch") pull(event); // a touch may become a scroll
  };
  node.onpointermove = (event) => {
    if (drag) {
      const [across, down] = [event.clientX - drag.x, event.clientY - drag.y].map(Math.abs);
      const scrolls = drag.point === null && !role.slides[1] && down > across;
      if (drag.moved || (Math.hypot(across, down) > 3 && !scrolls)) pull(event);
    } else if (event.pointerType !== "touch") {
      const at = position(plot, event);
      node.classList.toggle(
        "regcore-on-handle",
        !!host.send && handleNear(plot, at, MOUSE_REACH) !== null,
      );
      tooltip.pointAt(plot, at, MOUSE_REACH);
    }
  };
  node.onpointerup = (event) => {
    if (pressed && !drag?.moved) {
      if (drag?.point === null) gesture("slide", pressed);
      if (role.board) gesture("click", pressed);
      tooltip.pointAt(plot, pressed, reach(event));
    }
    pressed = drag = null;
  };
  node.onpointercancel = () => (pressed = drag = null);
  node.onpointerleave = (event) => {
    pressed = null;
    if (event.pointerType !== "touch") tooltip.hide();
  };
  const holdPage = (event) => drag && drag.point !== null && event.preventDefault();
  node.addEventListener("touchstart", holdPage, { passive: false });
  // Only Tab gives a panel the focus, so that after a click the arrow keys still turn a slide.
  node.onmousedown = (event) => event.preventDefault();
  keyboard(plot, role, tooltip, gesture);
}

// The arrow keys choose and move a point that can be dragged. Elsewhere they move a crosshair,
// and Enter clicks.
function keyboard(plot, role, tooltip, gesture) {
  const { node } = plot;
  const crosshair = element("div", "crosshair");
  let [at, point, lifted] = [[0.5, 0.5], null, null];

  const choose = ([dx, dy], stride) => {
    const { handles } = plot.layer;
    const count = handles.length / 2;
    point = Math.min(count - 1, Math.max(0, (point ?? count >> 1) + dx * stride));
    // Presses add up here, since the kernel may not have answered the last one yet.
    lifted = dy ? within((lifted ?? handles[2 * point + 1]) + 0.03 * dy * stride) : null;
    if (dy) gesture("lift", [0, lifted], { point });
    tooltip.refresh = () => {
      const where = plot.layer.handles?.subarray(2 * point, 2 * point + 2);
      if (where) tooltip.show(plot, where, `point ${point}`, describe(plot, where));
    };
    tooltip.refresh();
  };
  const aim = (direction, stride) => {
    at = at.map((fraction, k) => within(fraction + 0.025 * direction[k] * stride));
    crosshair.style.cssText = `left: ${100 * at[0]}%; bottom: ${100 * at[1]}%`;
    node.append(crosshair);
    tooltip.pointAt(plot, at, Infinity);
  };
  node.tabIndex = 0;
  node.onkeydown = (event) => {
    const direction = ARROWS[event.key];
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    if (direction) (plot.layer.handles ? choose : aim)(direction, event.shiftKey ? 5 : 1);
    else if (event.key === "Enter" && !event.shiftKey) gesture(role.board ? "click" : "slide", at);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  node.onblur = () => {
    lifted = null;
    crosshair.remove();
    tooltip.hide();
  };
}
