import type { ComponentChildren, JSX } from "preact";
import {
  describeLift,
  GLOSSARY,
  percent,
  type Lift,
  type Measure,
} from "../../server/src/protocol/audit-views";

interface TableProps {
  readonly label: string;
  readonly columns: readonly string[];
  readonly children: ComponentChildren;
}

const MEANINGS: Readonly<Partial<Record<string, string>>> = GLOSSARY;

/** In a narrow editor it scrolls sideways, also by keyboard. */
export function Table({ label, columns, children }: TableProps): JSX.Element {
  return (
    <div class="scroller" role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col" title={MEANINGS[column]}>
                {column}
              </th>
            ))}
          </tr>
        </thead>
        {children}
      </table>
    </div>
  );
}

export const MEASURE_COLUMNS = ["Coverage", "Recall", "Precision", "Lift", "Stratified"];

export function MeasureCells({
  measure,
}: {
  measure: Measure & { readonly stratified?: Lift | null };
}): JSX.Element {
  const { coverage, recall, precision, lift, stratified } = measure;
  const { fails, flaggedFails, passes, flaggedPasses } = measure;
  const flagged = flaggedFails + flaggedPasses;
  return (
    <>
      <td title={`${flagged} of ${fails + passes}`}>{percent(coverage)}</td>
      <td title={`${flaggedFails} of ${fails}`}>{percent(recall)}</td>
      <td title={`${flaggedFails} of ${flagged}`}>{percent(precision)}</td>
      <td>{describeLift(lift)}</td>
      <td>{stratified !== undefined && describeLift(stratified)}</td>
    </>
  );
}
