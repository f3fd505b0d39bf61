import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { Trace, type RequestType } from "vscode-languageclient/node";
import { runProgress } from "../../server/src/protocol/pipeline";
import { asPlainText } from "../../server/src/protocol/review";
import type { Server } from "../server";

/** For a request that carries a key, which a trace of the protocol would write to a log. */
export async function requestUntraced<Params, Result>(
  server: Server,
  type: RequestType<Params, Result, void>,
  params: Params,
  token?: vscode.CancellationToken,
): Promise<Result> {
  await (await server.start()).setTrace(Trace.Off);
  return server.request(type, params, token);
}

/** The same, under a notification with progress and Cancel. Unset if it was cancelled. */
export async function requestAttended<Params, Result>(
  server: Server,
  title: string,
  type: RequestType<Params, Result, void>,
  params: Params,
): Promise<Result | undefined> {
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: asPlainText(title),
    cancellable: true,
  };
  return vscode.window.withProgress(options, async (progress, token) => {
    const progressToken = randomUUID();
    let shown = 0;
    const listener = (await server.start()).onProgress(
      runProgress,
      progressToken,
      ({ done, total, message }) => {
        const percent = (100 * done) / Math.max(1, total);
        progress.report({ message, increment: percent - shown });
        shown = percent;
      },
    );
    try {
      return await requestUntraced(server, type, { ...params, progressToken }, token);
    } catch (error) {
      if (token.isCancellationRequested) return undefined;
      throw error;
    } finally {
      listener.dispose();
    }
  });
}
