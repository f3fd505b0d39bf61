import { plot, type PlotOptions } from "@observablehq/plot";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { useWidth } from "./use-width";

interface FigureProps {
  readonly title: string;
  /** A word on how far to trust it, shown by the title and saved with it. */
  readonly badge?: string;
  readonly caption: string;
  /** The figure is drawn again when this function changes, so memoise it. */
  readonly draw: (width: number) => PlotOptions;
  readonly onSave: (name: string, svg: string) => void;
}

/** A plot that fits its column and the theme, and saves as an SVG file that needs neither. */
export function Figure({ title, badge, caption, draw, onSave }: FigureProps): JSX.Element {
  const [ref, width] = useWidth();
  useLayoutEffect(() => {
    if (width > 0) ref.current?.replaceChildren(render(draw(width), width, title));
  }, [draw, width, title]);

  const save = (): void => {
    const heading = badge ? `${title} (${badge.toLowerCase()})` : title;
    const svg = standalone(render(draw(SAVED_WIDTH), SAVED_WIDTH, title), heading, caption);
    onSave(title.toLowerCase().replace(/\W+/g, "-"), svg);
  };
  return (
    <figure>
      <header>
        <h3>{title}</h3>
        {badge && <span class="badge">{badge}</span>}
        <button class="link" aria-label={`Save ${title} as SVG`} onClick={save}>
          Save SVG
        </button>
      </header>
      <div ref={ref} />
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

/** A theme's colour, and the one that a saved figure has in its place. */
export function themed(name: string, saved: string): string {
  return `var(--vscode-${name}, ${saved})`;
}

const SAVED_WIDTH = 720;
const HEADING_HEIGHT = 28;
const SVG = "http://www.w3.org/2000/svg";

function render(options: PlotOptions, width: number, ariaLabel: string): Element {
  const svg = plot({ width, ariaLabel, ...options });
  // Plot's own style element would break the content security policy.
  svg.querySelector("style")?.remove();
  svg.setAttribute("font-size", "11");
  return svg;
}

function standalone(svg: Element, heading: string, caption: string): string {
  const height = Number(svg.getAttribute("height")) + HEADING_HEIGHT;
  const top = -HEADING_HEIGHT;
  svg.setAttribute("viewBox", `0 ${top} ${SAVED_WIDTH} ${height}`);
  svg.setAttribute("height", String(height));
  svg.setAttribute("color", "black");
  svg.prepend(
    element("title", {}, heading),
    element("desc", {}, caption),
    element("rect", { y: top, width: SAVED_WIDTH, height, fill: "white" }),
    element("text", { x: 4, y: top + 18, "text-anchor": "start", "font-size": 14 }, heading),
  );
  return new XMLSerializer().serializeToString(svg).replace(/var\(--[\w-]+, ([^)]+)\)/g, "$1");
}

function element(name: string, attributes: Record<string, string | number>, text = ""): Element {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, String(value));
  made.textContent = text;
  return made;
}
