import { RequestType } from "vscode-languageserver-protocol";

/** What erasing a patient removes, and what it cannot reach, a sentence each. */
export interface ErasureView {
  readonly going: readonly string[];
  readonly staying: readonly string[];
}

/** A patient: by a document's page, or by a file and an id, which need not be in it any more. */
export type Erasure = { page: string } | { uri: string; name: string };

/** Says what would be erased, and writes nothing. */
export const planErasureRequest = new RequestType<Erasure, ErasureView, void>(
  "overread/planErasure",
);
export const eraseRequest = new RequestType<Erasure, ErasureView, void>("overread/erase");
/** Those of some pages that show an erased patient. */
export const erasedPagesRequest = new RequestType<{ pages: string[] }, string[], void>(
  "overread/erasedPages",
);
