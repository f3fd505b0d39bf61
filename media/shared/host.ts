interface VsCodeApi {
  postMessage(message: unknown): void;
  getState(): unknown;
  setState(state: unknown): void;
}

declare function acquireVsCodeApi(): VsCodeApi;

/** The page's end of `WebviewPage`. A page may have only one. */
export class Host<Incoming, Outgoing, State> {
  private readonly api = acquireVsCodeApi();
  private readonly listeners = new Set<(message: Incoming) => void>();

  constructor() {
    window.addEventListener("message", ({ data }: MessageEvent<Incoming>) => {
      for (const listener of [...this.listeners]) listener(data);
    });
  }

  /** Call once the listeners are in place: the extension holds its messages until then. */
  ready(): void {
    this.api.postMessage("ready");
  }

  post(message: Outgoing): void {
    this.api.postMessage(message);
  }

  /** Returns a function that stops listening. */
  listen(listener: (message: Incoming) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Listens, and asks with `greeting` for what to show. Returns a function that stops listening. */
  connect(listener: (message: Incoming) => void, greeting: Outgoing): () => void {
    const stop = this.listen(listener);
    this.ready();
    this.post(greeting);
    return stop;
  }

  /** What outlasts the page being hidden. An earlier release may have saved less. */
  restore(): Partial<State> | undefined {
    return this.api.getState() as Partial<State> | undefined;
  }

  save(state: State): void {
    this.api.setState(state);
  }
}
