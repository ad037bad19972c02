// What is under the pointer: its name and its value.
import { element, numeral, pieces, roundest } from "./data.js";

const FARTHEST = 9999; // panel.py pulls in a position beyond this
const LONG_PIECE = 12; // in pixels; along a shorter one, the value at an end is shown

// The nearest named marker or curve within `reach` pixels of a position. A marker wins a near tie.
function nearest(plot, [across, up], reach) {
  const { width, height, point } = plot.moving;
  const [x, y] = [across * width, up * height];
  let best = null;
  const consider = (distance, found) => {
    if (distance < reach && !(best?.distance < distance)) best = { distance, ...found() };
  };
  for (const mark of plot.marks) {
    const { points } = mark;
    if (mark.kind === "Markers" && mark.names[0]) {
      for (let i = 0; i < points.length; i += 2) {
        const away = Math.hypot(points[i] * width - x, points[i + 1] * height - y);
        const pair = (from) => [from[i], from[i + 1]];
        const found = () => ({
          mark,
          name: mark.names[0],
          at: pair(points),
          value: pair(mark.actual ?? points),
        });
        consider(away - Math.min(mark.size * point, 8) / 2 - 2, found);
      }
    }
    for (const { start, end, name } of mark.kind === "Lines" ? pieces(mark) : []) {
      for (let i = 2 * start; name && i < 2 * end - 2; i += 2) {
        const [x0, y0] = [points[i] * width, points[i + 1] * height];
        const [dx, dy] = [points[i + 2] * width - x0, points[i + 3] * height - y0];
        const t = Math.min(
          1,
          Math.max(0, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy) || 0),
        );
        consider(Math.hypot(x0 + t * dx - x, y0 + t * dy - y), () => {
          const along = (s) =>
            [0, 1].map((k) => points[i + k] + s * (points[i + 2 + k] - points[i + k]));
          const computed = along(mark.reads === "end" ? 1 : Math.round(t));
          const visible = computed.every((fraction) => Math.abs(fraction - 0.5) < 0.501);
          // A curve of many points is known only at them. One of few is truly straight between them.
          const straight =
            end - start < 6 && Math.hypot(dx, dy) > LONG_PIECE && mark.reads !== "end";
          const at = straight || !visible ? along(t) : computed;
          return { mark, name, at, value: mark.reads === "end" ? computed : at };
        });
      }
    }
  }
  return best;
}

function reading(own, side, fraction, step) {
  const { label, ticks, scale } = own.shared ?? own;
  const name = label.replace(/\s*\(.*\)|, .*|.*←\s*|\s*→.*/g, "");
  const value = roundest(scale, fraction, step);
  if (!label && ticks.some(([, words]) => /\p{L}/u.test(words))) {
    const distance = ([place]) => Math.abs(place - fraction);
    return ticks.reduce((a, b) => (distance(b) < distance(a) ? b : a))[1]; // the name of a row
  }
  if (Number.isNaN(value) || !(label || ticks.length)) return "";
  if (Math.abs(fraction) > FARTHEST) return `${name || side} is far off the scale`;
  const inPercent = ticks.length && ticks.every(([, words]) => words.endsWith("%"));
  return `${name || side} = ${inPercent ? `${numeral(100 * value)}%` : numeral(value)}`;
}

export function describe(plot, [across, up], reads = "xy", step = 0) {
  const x = reads === "y" ? "" : reading(plot.data.x, "x", across, step);
  const y = reads === "x" ? "" : reading(plot.data.y, "y", up, step);
  return [x, y].filter(Boolean).join(", ");
}

export class Tooltip {
  constructor(plots) {
    this.plots = plots;
    this.node = element("div", "tooltip");
    this.node.setAttribute("role", "status");
    this.ring = element("div", "ring");
  }

  // It follows what is at this position from frame to frame, until it is hidden.
  pointAt(plot, position, reach) {
    this.refresh = () => {
      const found = nearest(plot, position, reach);
      if (found)
        this.show(
          plot,
          found.at,
          found.name,
          describe(plot, found.value, found.mark.reads, found.mark.points.step),
        );
      else this.clear();
      this.highlight(found?.mark.kind === "Lines" && found.mark.reads === "xy" ? found.name : null);
    };
    this.refresh();
  }

  show(plot, [across, up], name, values) {
    const { node, ring } = this;
    node.replaceChildren(element("b", "name", name), element("div", "values", values));
    plot.node.append(ring);
    ring.style.cssText = `left: ${100 * across}%; bottom: ${100 * up}%`;
    const x = plot.node.offsetLeft + across * plot.moving.width - node.offsetWidth / 2;
    const y = plot.node.offsetTop + (1 - up) * plot.moving.height;
    const above = y - node.offsetHeight - 16;
    const left = Math.max(0, Math.min(x, node.parentNode.offsetWidth - node.offsetWidth));
    node.style.translate = `${left}px ${above < 0 ? y + 24 : above}px`;
  }

  // Bring out the curve of this name in every panel, unless the name is that of a whole crowd.
  highlight(name) {
    for (const plot of this.plots) {
      const named = (mark) =>
        mark.kind === "Lines" && mark.reads === "xy" && mark.names.includes(name);
      const curves = plot.marks.filter(
        (mark) => named(mark) && mark.names.length === mark.lengths.length,
      );
      if (!curves.length) plot.highlight.canvas.remove();
      else {
        plot.highlight.paint(
          curves.map((mark) => ({ ...mark, only: name, alpha: 1, width: mark.width + 1.6 })),
        );
        plot.moving.canvas.after(plot.highlight.canvas);
      }
      // Only among many curves do the others need to step back.
      const others = plot.marks.filter((mark) => mark.kind === "Lines" && mark.reads === "xy");
      const crowded = others.reduce((count, mark) => count + mark.names.length, 0) > 6;
      plot.node.classList.toggle("regcore-faded", curves.length > 0 && crowded);
    }
  }

  clear() {
    this.node.replaceChildren();
    this.ring.remove();
    this.highlight(null);
  }

  hide() {
    this.refresh = null;
    this.clear();
  }
}
