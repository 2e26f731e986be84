import { add, freshContext } from "./dom.js";

const COLOURS = ["#4cc9f0", "#f5b942"];
const SPAN_S = 120;
const GRID_STEPS = 2;
const MARGIN = { left: 34, top: 6, bottom: 16 };

/** @param {number} value */
export const figure = (value) =>
  Number.isFinite(value) ? value.toLocaleString("en", { maximumSignificantDigits: 3 }) : "–";

/** The least of 1, 2, 4, 6 or 10 times a power of ten that holds it. @param {number} value */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 4, 6].find((step) => step * power >= value) ?? 10);
}

/** Up to two lines over the last two minutes. */
export class Chart {
  /** @type {{timeS: number, values: number[]}[]} */
  #samples = [];
  #canvas;
  #legend;
  #leastTop;

  /**
   * @param {HTMLElement} parent
   * @param {string} title
   * @param {string[]} names
   * @param {number} leastTop keeps noise from filling the chart
   */
  constructor(parent, title, names, leastTop) {
    const card = add(parent, "div", "", "card");
    const heading = add(card, "div", "", "heading");
    add(heading, "h2", title);
    this.#legend = names.map((name, line) => {
      const label = add(heading, "span", name);
      label.style.color = COLOURS[line];
      return { name, label };
    });
    this.#canvas = add(card, "canvas");
    this.#leastTop = leastTop;
  }

  /** @param {number} timeS @param {number[]} values NaN leaves a gap */
  push(timeS, values) {
    const inSpan = this.#samples.filter((old) => old.timeS < timeS && old.timeS >= timeS - SPAN_S);
    this.#samples = [...inSpan, { timeS, values }];
    this.#legend.forEach(({ name, label }, line) => {
      label.textContent = `${name} ${figure(values[line])}`;
    });
    this.#draw(timeS);
  }

  /** @param {number} nowS */
  #draw(nowS) {
    const { context, width, height } = freshContext(this.#canvas);
    const known = this.#samples.flatMap(({ values }) => values.filter(Number.isFinite));
    const top = roundUp(Math.max(this.#leastTop, ...known));
    const floor = height - MARGIN.bottom;
    /** @param {number} timeS */
    const x = (timeS) => width - ((nowS - timeS) / SPAN_S) * (width - MARGIN.left);
    /** @param {number} value */
    const y = (value) => floor - (value / top) * (floor - MARGIN.top);

    for (let step = 0; step <= GRID_STEPS; ++step) {
      const value = (top * step) / GRID_STEPS;
      context.fillStyle = "#263044";
      context.fillRect(MARGIN.left, Math.round(y(value)), width, 1);
      context.fillStyle = "#8c9ab3";
      context.textAlign = "right";
      context.fillText(figure(value), MARGIN.left - 5, y(value) + 4);
    }
    context.fillText("now", width, height - 2);
    context.textAlign = "left";
    context.fillText("2 min ago", MARGIN.left, height - 2);

    context.lineWidth = 1.6;
    context.lineJoin = "round";
    this.#legend.forEach((_, line) => {
      context.strokeStyle = COLOURS[line];
      context.beginPath();
      for (const { timeS, values } of this.#samples) {
        if (Number.isFinite(values[line])) {
          context.lineTo(x(timeS), y(values[line]));
        } else {
          context.stroke();
          context.beginPath();
        }
      }
      context.stroke();
    });
  }
}
