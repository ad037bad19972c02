// The keyboard in a panel. The arrow keys choose and move a point that can be dragged. Elsewhere
// they move a crosshair, and Enter clicks. pointer.js says what `role` and `host` are.
import { element } from "./data.js";
import { describe } from "./tooltip.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export function within(fraction) {
  return Math.min(1, Math.max(0, fraction));
}

// The points that can be dragged, as across, up, across, up, …
export function handlesOf(plot, host) {
  return host.dataLocked ? null : plot.layer.handles;
}

export function keyHelp(plot, role, host) {
  if (handlesOf(plot, host)) return "Left and Right choose a point. Up and Down move it.";
  const clicks = (role.board && !host.dataLocked) || role.slides.some(Boolean);
  return `The arrow keys move a crosshair that reads values.${clicks ? " Enter clicks there." : ""}`;
}

export function listenToKeys(plot, role, tooltip, host, gesture) {
  const { node } = plot;
  const crosshair = element("div", "crosshair");
  let at = [0.5, 0.5];
  let point = null;
  let lifted = null;

  const showPoint = () => {
    const where = plot.layer.handles?.subarray(2 * point, 2 * point + 2);
    if (where) tooltip.show(plot, where, `point ${point}`, describe(plot, where));
  };
  const choosePoint = ([dx, dy], stride) => {
    const { handles } = plot.layer;
    const count = handles.length / 2;
    point ??= Math.floor(count / 2);
    point = Math.min(count - 1, Math.max(0, point + dx * stride));
    if (dy) {
      // Presses add up here, since the kernel may not have answered the last one yet.
      lifted ??= handles[2 * point + 1];
      lifted = within(lifted + 0.03 * dy * stride);
      gesture("lift", [0, lifted], { point });
    } else {
      lifted = null;
    }
    tooltip.refresh = showPoint;
    showPoint();
  };
  const moveCrosshair = (direction, stride) => {
    at = at.map((fraction, k) => within(fraction + 0.025 * direction[k] * stride));
    crosshair.style.cssText = `left: ${100 * at[0]}%; bottom: ${100 * at[1]}%`;
    node.append(crosshair);
    tooltip.pointAt(plot, at, Infinity);
  };

  node.tabIndex = 0;
  node.onkeydown = (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const direction = ARROWS[event.key];
    const stride = event.shiftKey ? 5 : 1;
    if (direction && handlesOf(plot, host)) choosePoint(direction, stride);
    else if (direction) moveCrosshair(direction, stride);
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
