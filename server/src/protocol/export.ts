import { RequestType } from "vscode-languageserver-protocol";
import type { Consent } from "./output";

export const EXPORT_FORMATS = ["jsonl", "csv", "brat", "label-studio", "prodigy", "conll"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const EXPORT_SCOPES = ["signed-off", "reviewed", "all"] as const;

export interface ExportParams {
  readonly to: ExportFormat;
  readonly scope: (typeof EXPORT_SCOPES)[number];
  /** The address of the file or the folder to write. */
  readonly uri: string;
  readonly consent?: Consent;
}

export interface ExportView {
  readonly wrote: string;
  /** What is not in the export, by why. Empty if it has everything. */
  readonly omissions: readonly { readonly heading: string; readonly items: readonly string[] }[];
}

/** Writes every file under review, as it is saved. It can be cancelled. */
export const exportRequest = new RequestType<ExportParams, ExportView, void>("overread/export");
