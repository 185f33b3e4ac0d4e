/** `<rb-chart>`: a figure as bars or lines. A touch, the mouse or the arrow keys read off one column. */

import { html, nothing, type PropertyValues, svg, type TemplateResult } from "lit";
import { LightElement } from "../common/element";
import type { Figure, Series } from "./figure";
import { pointText, swatch } from "./listing";
import { extent, labelRows, ticks } from "./scale";

const MARGIN = { left: 46, right: 12, top: 12, bottom: 50 };
const MOST_SERIES = 16;
const THINNEST_BAR = 7;
const LETTER_WIDTH = 7;
const MOST_DOTS = 45;
const DASHES = ["", "7 4", "2 3", "9 3 2 3"];

/** Leaves off the ends where nothing visibly happens, such as the long tail of an exploding die. */
function trimmed(figure: Figure): Figure {
  const series = figure.series.slice(0, MOST_SERIES);
  if (figure.swept || !figure.places || figure.labels.length <= 30) return { ...figure, series };
  const steps = series.map(({ points }) => extent(points.map((point) => point?.value ?? 0))[1] / 2000);
  const differs = (at: number, end: number): boolean =>
    series.some(({ points }, s) => Math.abs((points[at]?.value ?? 0) - (points.at(end)?.value ?? 0)) > (steps[s] ?? 0));
  const from = Math.max(figure.labels.findIndex((_, at) => differs(at, 0)) - 1, 0);
  const to = figure.labels.findLastIndex((_, at) => differs(at, -1)) + 2;
  const cut = <T>(list: T[]): T[] => (to - from > 2 ? list.slice(from, to) : list);
  const shortened = series.map((each) => ({ ...each, points: cut(each.points) }));
  return { ...figure, labels: cut(figure.labels), places: cut(figure.places), series: shortened };
}

const clipped = (line: string, letters: number): string =>
  line.length > letters + 1 ? `${line.slice(0, letters)}…` : line;

function twoLines(label: string, letters: number): string[] {
  const split = label.lastIndexOf(" ", letters) > 0 ? label.lastIndexOf(" ", letters) : label.indexOf(" ");
  const lines = label.length <= letters || split < 0 ? [label] : [label.slice(0, split), label.slice(split + 1)];
  return lines.map((line) => clipped(line, letters));
}

export class ChartElement extends LightElement {
  static override properties = { figure: { attribute: false }, width: { state: true }, picked: { state: true } };

  declare figure: Figure;
  declare width: number;
  declare picked: number | undefined;

  #drawn!: Figure;
  readonly #resizes = new ResizeObserver(() => {
    this.width = this.clientWidth;
  });

  /** The reading follows a finger that is still down. */
  protected override async scheduleUpdate(): Promise<void> {
    this.performUpdate();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#resizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizes.disconnect();
  }

  protected override willUpdate(changed: PropertyValues): void {
    this.width ||= this.clientWidth || 320;
    if (!changed.has("figure")) return;
    const before = this.#drawn?.labels[this.picked ?? -1];
    this.#drawn = trimmed(this.figure);
    const still = before === undefined ? -1 : this.#drawn.labels.indexOf(before);
    this.picked = still < 0 ? undefined : still;
  }

  get #span(): number {
    return this.width - MARGIN.left - MARGIN.right;
  }

  #xAt(place: number): number {
    const { labels, places } = this.#drawn;
    const [low = 0, high = 0] = places ? [places[0], places.at(-1)] : [0, labels.length - 1];
    const band = this.#span / labels.length;
    return MARGIN.left + band / 2 + ((place - low) / (high - low || 1)) * (this.#span - band);
  }

  #x(column: number): number {
    return this.#xAt(this.#drawn.places?.[column] ?? column);
  }

  #point(event: PointerEvent): void {
    const x = event.clientX - this.getBoundingClientRect().left;
    const away = (column: number): number => Math.abs(this.#x(column) - x);
    this.picked = this.#drawn.labels.reduce((best, _, column) => (away(column) < away(best) ? column : best), 0);
  }

  #arrows(event: KeyboardEvent): void {
    if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
    event.preventDefault();
    const next = (this.picked ?? -1) + (event.key === "ArrowLeft" ? -1 : 1);
    this.picked = Math.min(Math.max(next, 0), this.#drawn.labels.length - 1);
  }

  #marks(series: Series, order: number, y: (value: number) => number): TemplateResult {
    const { labels, places, swept, series: all } = this.#drawn;
    const band = this.#span / labels.length;
    const even = !places || places.every((_, at) => at === 0 || this.#x(at) - this.#x(at - 1) > band - 0.5);
    const bar = Math.min(band * 0.8, 56 * all.length) / all.length;
    const points = series.points.flatMap((point, at) => (point ? [[this.#x(at), y(point.value)] as const] : []));
    if (!swept && (!places || (even && bar >= (all.length === 1 ? 2 : THINNEST_BAR) && all.length <= 4))) {
      const shift = (order - all.length / 2) * bar;
      const bars = points.map(([x, top]) => `M${x + shift} ${y(0)}V${top}h${bar * 0.94}V${y(0)}z`);
      return svg`<path class="rb-chart-bars" data-colour=${series.colour % 8} d=${bars.join("")} />`;
    }
    const line = points.map(([x, top]) => `${x.toFixed(1)},${top.toFixed(1)}`).join(" ");
    return svg`<g data-colour=${series.colour % 8}>
      <polyline points=${line} stroke-dasharray=${DASHES[Math.floor(series.colour / 4) % 4] || nothing} />
      ${points.length > MOST_DOTS ? nothing : points.map(([x, top]) => svg`<circle cx=${x} cy=${top} r="3" />`)}
    </g>`;
  }

  #across(): [number, string[]][] {
    const { labels, places, series } = this.#drawn;
    const longest = labels.reduce((most, label) => Math.max(most, label.length), 1);
    const room = Math.floor(this.#span / (longest * LETTER_WIDTH + 10));
    if (places && labels.length > room) {
      const [low = 0, high = 0] = [places[0], places.at(-1)];
      const round = ticks(low, high, Math.max(room * 0.7, 2), places.every(Number.isInteger) ? 1 : 0);
      return round.filter((place) => place >= low && place <= high).map((place) => [this.#xAt(place), [String(place)]]);
    }
    const every = Math.ceil((labels.length * 4 * LETTER_WIDTH) / this.#span);
    const letters = Math.floor((this.#span * every) / labels.length / LETTER_WIDTH);
    if (places || every === 1)
      return labels.map((label, at) => [this.#x(at), places ? [label] : twoLines(label, letters)]);
    const heights = labels.map((_, at) => Math.max(...series.map(({ points }) => points[at]?.value ?? 0)));
    return [...labelRows(labels, heights, every)].map(([at, row]) => {
      const label = clipped(labels[at] ?? "", letters);
      return [this.#x(at), row ? ["", label] : [label]];
    });
  }

  protected override render(): TemplateResult {
    const { title, across, labels, series, measure } = this.#drawn;
    const { width, picked } = this;
    const height = Math.round(Math.min(Math.max(width * 0.55, 230), 380));
    const floor = height - MARGIN.bottom;
    const levels = ticks(...extent(series.flatMap(({ points }) => points.map((point) => point?.value ?? 0))), 5);
    const [low = 0, high = 1] = [levels[0], levels.at(-1)];
    const y = (value: number): number => floor - ((value - low) / (high - low)) * (floor - MARGIN.top);
    const level = (value: number): string =>
      measure === "chance" ? `${Number((value * 100).toPrecision(6))}%` : String(value);
    const more = this.figure.series.length - series.length;
    return html`<svg width=${width} height=${height} role="img" tabindex="0" aria-label="${title}. The table has the same figures."
        @pointerdown=${this.#point} @pointermove=${this.#point} @keydown=${this.#arrows}>
        ${levels.map(
          (value) => svg`<line x1=${MARGIN.left} x2=${width - MARGIN.right} y1=${y(value)} y2=${y(value)} />
            <text x=${MARGIN.left - 6} y=${y(value) + 4} text-anchor="end">${level(value)}</text>`,
        )}
        ${series.map((each, order) => this.#marks(each, order, y))}
        ${picked === undefined ? nothing : svg`<line class="rb-chart-pick" x1=${this.#x(picked)} x2=${this.#x(picked)} y1=${MARGIN.top} y2=${floor} />`}
        ${this.#across().map(([x, lines]) => lines.map((line, at) => svg`<text x=${x} y=${floor + 16 + at * 13} text-anchor="middle">${line}</text>`))}
        <text x=${MARGIN.left + this.#span / 2} y=${height - 5} text-anchor="middle" font-weight="600">
          ${across}${picked === undefined ? "" : `: ${labels[picked]}`}
        </text>
      </svg>
      <ul class="rb-chart-legend">
        ${series.map(
          ({ name, colour, points }) =>
            html`<li>${swatch(colour)} ${name} <b>${picked === undefined ? "" : pointText(points[picked], measure)}</b></li>`,
        )}
        ${more > 0 ? html`<li>${more} more in the table</li>` : nothing}
      </ul>`;
  }
}
