import { randomBytes } from "node:crypto";
import { type Disposable, Uri, type WebviewPanel, type WebviewView } from "vscode";
import type * as z from "zod";
import { showError } from "./commands";

export interface PageOptions<Incoming> {
  readonly extensionUri: Uri;
  /** The folder under media/ that holds the page's main.tsx. */
  readonly name: string;
  readonly title: string;
  readonly messages: z.ZodType<Incoming>;
  readonly onMessage: (message: Incoming) => unknown;
}

/**
 * One of our pages in a view or an editor. It may load only its own bundle, its messages are
 * checked, and what is posted before it can listen is held until it says that it is ready.
 */
export class WebviewPage<Incoming, Outgoing> {
  private isReady = false;
  private readonly held: Outgoing[] = [];

  constructor(
    private readonly host: WebviewView | WebviewPanel,
    private readonly options: PageOptions<Incoming>,
  ) {
    const { webview } = host;
    const media = Uri.joinPath(options.extensionUri, "dist", "media");
    // A hidden page is unloaded, and says that it is ready again when it is shown.
    const noteVisibility = (): void => {
      if (!host.visible) this.isReady = false;
    };
    const listeners: Disposable[] = [
      webview.onDidReceiveMessage((message) => this.receive(message).catch(showError)),
      "onDidChangeVisibility" in host
        ? host.onDidChangeVisibility(noteVisibility)
        : host.onDidChangeViewState(noteVisibility),
    ];
    host.onDidDispose(() => {
      this.isReady = false;
      for (const listener of listeners) listener.dispose();
    });
    webview.options = { enableScripts: true, localResourceRoots: [media] };
    webview.html = this.html(media);
  }

  /** Sends a message now, or when the page is next ready. */
  post(message: Outgoing): void {
    if (this.isReady) void this.host.webview.postMessage(message);
    else this.held.push(message);
  }

  private async receive(message: unknown): Promise<void> {
    if (message !== "ready") {
      await this.options.onMessage(this.options.messages.parse(message));
      return;
    }
    this.isReady = true;
    for (const each of this.held.splice(0)) this.post(each);
  }

  private html(media: Uri): string {
    const { webview } = this.host;
    const { name, title } = this.options;
    const nonce = randomBytes(16).toString("base64");
    const asset = (extension: string): string =>
      webview.asWebviewUri(Uri.joinPath(media, `${name}.${extension}`)).toString();
    const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;
    return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${title}</title>
    <link rel="stylesheet" href="${asset("css")}">
  </head>
  <body>
    <script nonce="${nonce}" src="${asset("js")}"></script>
  </body>
</html>`;
  }
}
