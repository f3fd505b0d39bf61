import {
  NotificationType0,
  RequestType,
  RequestType0,
  type Location,
  type Position,
  type Range,
} from "vscode-languageserver-protocol";

/** A page is a document that cannot be changed: a narrative, then the candidates that need a line of their own. */
export const PAGE_SCHEME = "overread";

export interface InitializationOptions {
  /** Where to look for the project if no folder is open. */
  readonly folder?: string;
  readonly reviewer?: string;
  /** Whether hovers may link to the commands of the VS Code extension. */
  readonly commandLinks?: boolean;
}

/** A candidate, by the URI of its page and a key that changes when it or its narrative does. */
export interface Target {
  readonly page: string;
  readonly key: string;
}

/** For `workspace/executeCommand`. Each answers with a `Done`. */
export const SERVER_COMMANDS = {
  /** Arguments: a `Target`, then `keep` or `reject`. */
  decide: "overread.server.decide",
  /** Argument: the id of a journal entry, or none for the reviewer's last. */
  undo: "overread.server.undo",
  /** Arguments: a pattern, then `trust`, `block` or `forget`. */
  rule: "overread.server.rule",
} as const;

export interface Done {
  /** The id of the journal entry that was made or undone. */
  readonly entry: string;
  readonly message: string;
}

export interface Progress {
  readonly candidates: number;
  /** Flagged and undecided. */
  readonly open: number;
  readonly decided: number;
}

export interface SourceView {
  readonly uri: string;
  /** Its path from the project's root. */
  readonly name: string;
  readonly documents: number;
  /** Unset until the file has been checked once. */
  readonly progress?: Progress;
  readonly problems: readonly { readonly message: string; readonly location: Location }[];
  /** Whether the settings name it, so that it can be removed. */
  readonly isAdded: boolean;
}

export interface DocumentView {
  readonly page: string;
  readonly title: string;
  /** The narrative's first words. */
  readonly opening: string;
  readonly progress?: Progress;
}

/** A candidate as a page, a text file or a JSON file shows it. */
export interface MarkView {
  readonly target: Target;
  readonly id: string;
  readonly kind: "entity" | "relation" | "question";
  readonly label: string;
  readonly tier: "allow" | "downgrade" | "block";
  readonly risk: number;
  readonly critical: boolean;
  readonly codes: readonly string[];
  readonly decision?: { readonly choice: "keep" | "reject"; readonly entry: string };
  /** Its words in the narrative, each with the entity type that it has there. */
  readonly words: readonly {
    readonly range: Range;
    readonly type: string;
    readonly guessed: boolean;
  }[];
  /** Its own line below the narrative, or its object in a JSON file. */
  readonly listing?: Range;
}

export const sourcesRequest = new RequestType0<SourceView[], void>("overread/sources");
export const documentsRequest = new RequestType<{ uri: string }, DocumentView[], void>(
  "overread/documents",
);
export const pageRequest = new RequestType<{ uri: string }, { text: string }, void>(
  "overread/page",
);
export const marksRequest = new RequestType<{ uri: string }, MarkView[], void>("overread/marks");
/**
 * Answers with a candidate's place on its page. At that position, hovers, highlights and actions
 * are then its own, and not those of every candidate on the same words.
 */
export const selectRequest = new RequestType<Target, Position | null, void>("overread/select");
/** A candidate's hover, as Markdown. */
export const detailsRequest = new RequestType<Target, string, void>("overread/details");

/** Adds files or folders to the settings, and answers with the page of their first document. */
export const addSourcesRequest = new RequestType<{ uris: string[] }, { page?: string }, void>(
  "overread/addSources",
);
/** Takes a file out of the settings and its verdicts out of the memory. Decisions stay. */
export const removeSourceRequest = new RequestType<{ uri: string }, null, void>(
  "overread/removeSource",
);

/** Any answer given before this may be out of date. */
export const changedNotification = new NotificationType0("overread/changed");

/** VS Code's notifications and status bar would turn these parts of users' text into links and icons. */
export function asPlainText(message: string): string {
  return message.replace(/([\]$])\(/g, "$1\u200b(");
}
