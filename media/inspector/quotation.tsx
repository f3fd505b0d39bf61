import type { JSX } from "preact";
import type { Passage } from "../../server/src/protocol/inspector-views";

export function Quotation({ passage }: { passage: Passage }): JSX.Element {
  return (
    <blockquote>
      {passage.map(({ text, role }, index) =>
        role ? (
          <mark key={index} class={role}>
            {text}
          </mark>
        ) : (
          text
        ),
      )}
    </blockquote>
  );
}
