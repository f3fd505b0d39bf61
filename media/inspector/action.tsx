import type { JSX } from "preact";
import type { FromInspector } from "../../server/src/protocol/inspector";
import { host } from "./host";

interface ActionProps {
  readonly label: string;
  /** The key that the extension binds to the same deed. */
  readonly shortcut?: string;
  readonly message: FromInspector;
}

export function Action({ label, shortcut, message }: ActionProps): JSX.Element {
  // The second click of a double click would land on whichever button has taken this one's place.
  const send = ({ detail }: MouseEvent): void => {
    if (detail <= 1) host.post(message);
  };
  return (
    <button aria-keyshortcuts={shortcut} onClick={send}>
      {label}
      {shortcut && <kbd aria-hidden="true">{shortcut}</kbd>}
    </button>
  );
}
