import { RequestType } from "vscode-languageserver-protocol";

export interface FieldsView {
  /** The mapping as JSON. Unset if the file needs none. */
  readonly json?: string;
  /** What reading the file with it comes to. */
  readonly outcome: string;
}

/** Proposes the settings' `fields` for a file and, with `save`, adds them. */
export const fieldsRequest = new RequestType<{ uri: string; save?: boolean }, FieldsView, void>(
  "overread/fields",
);
