import { RequestType } from "vscode-languageserver-protocol";

export interface FieldsView {
  /** The mapping in words, a field on each line. Unset if the file needs none. */
  readonly mapping?: string;
  /** What reading the file with it comes to. */
  readonly outcome: string;
}

/** Proposes the settings' `fields` for a file and, with `save`, adds them. */
export const fieldsRequest = new RequestType<{ uri: string; save?: boolean }, FieldsView, void>(
  "overread/fields",
);
