import type { Connection } from "vscode-languageserver";
import type { Buffers } from "./buffers";
import type { Library } from "./library";
import type { Providers } from "./providers";
import type { Queue } from "./queue/queue";
import type { Review } from "./review";
import type { Surfaces } from "./surfaces";
import type { Sweep } from "./sweep/sweep";

/** What the server's features share. */
export interface Context {
  readonly connection: Connection;
  readonly providers: Providers;
  readonly review: Review;
  readonly buffers: Buffers;
  readonly library: Library;
  readonly surfaces: Surfaces;
  readonly sweep: Sweep;
  readonly queue: Queue;
}
