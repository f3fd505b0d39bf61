// The only file that opens a connection. It is a bundle of its own, loaded when a model is needed.
import { APIError, OpenAI, type ClientOptions } from "openai";
import { Agent, fetch } from "undici";

export type ChatRequest = OpenAI.ChatCompletionCreateParamsNonStreaming;

/** What came of one request. The body is not yet checked. */
export type Exchange =
  | { readonly status: number; readonly body: unknown; readonly retryAfter?: string }
  | { readonly broken: string };

/** Never throws, and never retries. */
export interface Transport {
  chat(request: ChatRequest, signal: AbortSignal): Promise<Exchange>;
  models(signal: AbortSignal): Promise<Exchange>;
}

export function connect(endpoint: string, key: string | undefined): Transport {
  const sdk = new Sdk({
    baseURL: endpoint,
    apiKey: key || "none",
    // Left unset, these are read from the environment, where they are meant for another server.
    adminAPIKey: null,
    organization: null,
    project: null,
    logLevel: "off",
    // The SDK's own waits cannot be cancelled, and its time-out ends at the reply's headers.
    maxRetries: 0,
    timeout: 2 ** 31 - 1,
    ...patientFetch(),
  });
  return {
    chat: (request, signal) => exchange(sdk.chat.completions.create(request, { signal })),
    models: (signal) => exchange(sdk.get<unknown>("/models", { signal })),
  };
}

/** Node's own `fetch` gives up after five minutes, which a model on a CPU can need. */
function patientFetch(): Pick<ClientOptions, "fetch" | "fetchOptions"> {
  const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  // A redirect would send the text to an address that the user never set.
  const fetchOptions = { dispatcher, redirect: "manual" };
  return { fetch, fetchOptions } as unknown as Pick<ClientOptions, "fetch" | "fetchOptions">;
}

class Sdk extends OpenAI {
  constructor(options: ClientOptions) {
    super(options);
    // No option keeps these from being read from the environment.
    this._options.defaultHeaders = undefined;
  }

  /** Keeps an error's whole body, since not every server puts its message under `error`. */
  protected override makeStatusError(
    status: number,
    body: object | undefined,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    return new APIError(status, body ?? { message: text }, undefined, headers);
  }
}

async function exchange(reply: Promise<unknown>): Promise<Exchange> {
  try {
    return { status: 200, body: await reply };
  } catch (error) {
    if (error instanceof SyntaxError) return { status: 200, body: undefined };
    if (!(error instanceof APIError)) return { broken: rootCause(error) };
    const { status, headers, error: body } = error as APIError;
    if (status === undefined) return { broken: rootCause(error) };
    return { status, body, retryAfter: headers?.get("retry-after") ?? undefined };
  }
}

function rootCause(error: unknown): string {
  if (!(error instanceof Error)) return "unknown";
  if (error.cause) return rootCause(error.cause);
  return "code" in error && typeof error.code === "string" ? error.code : error.name;
}
