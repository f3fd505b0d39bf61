import { type Markish, type PlotOptions, text } from "@observablehq/plot";

const LINE = 13;
const LETTER_WIDTH = 6.3;
const NARROW = 420;
const HEADING = 22;
const AXIS = 36;
const TOP_AXIS = 24;

/** These figures are taller than a screen, so their scale is at both ends. */
export const X_AXIS = { axis: "both", tickSpacing: 50 } as const;

export interface Row {
  readonly model: string;
  /** Parts of a label, which go on lines of their own where there is no room for one line. */
  readonly label: readonly string[];
}

/** Rows laid out down the page, labelled on the left, under a heading for each model. */
export function layOut<Item extends Row>(
  items: readonly Item[],
  width: number,
): { rows: (Item & { y: number })[]; options: PlotOptions; labels: Markish[] } {
  const linesOf = ({ label }: Row): readonly string[] =>
    width < NARROW || label.join(" ").length * LETTER_WIDTH > width * 0.4
      ? label
      : [label.join(" ")];
  const longest = Math.max(...items.flatMap(linesOf).map(({ length }) => length));
  const marginLeft = Math.min(width * 0.55, longest * LETTER_WIDTH + 12);

  const headings: { model: string; y: number }[] = [];
  let height = TOP_AXIS;
  const rows = items.map((item) => {
    if (headings.at(-1)?.model !== item.model) {
      headings.push({ model: item.model, y: height + HEADING * 0.65 });
      height += HEADING;
    }
    const own = linesOf(item).length * LINE + 5;
    height += own;
    return { ...item, y: height - own / 2 };
  });
  const left = { y: "y", frameAnchor: "left", dx: -marginLeft, textAnchor: "start" } as const;
  return {
    rows,
    options: {
      height: height + AXIS,
      marginLeft,
      marginRight: 14,
      marginTop: TOP_AXIS,
      marginBottom: AXIS,
      y: { type: "identity", axis: null },
    },
    labels: [
      text(headings, { ...left, text: "model", fontWeight: 600 }),
      text(rows, {
        ...left,
        dx: 4 - marginLeft,
        lineHeight: 1.15,
        text: (row: Item) => linesOf(row).join("\n"),
      }),
    ],
  };
}

/** A supervisor's label as parts: its name, then any extra knowledge. */
export function labelParts(label: string): string[] {
  return label.split(/ (?=\()/);
}
