import * as vscode from "vscode";
import type * as z from "zod";
import {
  endpointSchema,
  keySchema,
  remoteOrigins,
  type Model,
} from "../../server/src/protocol/model";
import { modelsRequest } from "../../server/src/protocol/pipeline";
import { asPlainText } from "../../server/src/protocol/review";
import { messageOf } from "../commands";
import type { Server } from "../server";
import { requestUntraced } from "./requests";
import { modelInSettings, readSettings, saveModel, type Role } from "./settings";

const AGREED = "pipeline.agreedOrigins";

/** The user's models: where they are, their keys, and whether patient text may go there. */
export class Models {
  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {}

  async find(role: Role): Promise<Model | undefined> {
    requireTrust();
    const model = modelInSettings(role);
    return model && { ...model, key: await this.context.secrets.get(secretOf(model.endpoint)) };
  }

  /** The model for a role, after setting one up if there is none. Unset if the user backs out. */
  async require(role: Role): Promise<Model | undefined> {
    return (await this.find(role)) ?? this.setUp(role);
  }

  async setUp(role: Role): Promise<Model | undefined> {
    requireTrust();
    const title = `Set up the ${role}`;
    const settings = readSettings();
    const endpoint = await input(endpointSchema, {
      title,
      prompt: "The URL of an OpenAI-compatible server, such as vLLM, llama.cpp or Ollama.",
      placeHolder: "http://localhost:PORT/v1",
      value: settings[role].endpoint || settings.model.endpoint,
    });
    if (endpoint === undefined) return undefined;
    const { secrets } = this.context;
    const key = await input(keySchema, {
      title,
      prompt: "Its API key, if it needs one. It is kept in VS Code's secret storage.",
      password: true,
      value: await secrets.get(secretOf(endpoint)),
    });
    const name = key === undefined ? undefined : await this.#chooseName(title, { endpoint, key });
    if (!name) return undefined;
    await (key ? secrets.store(secretOf(endpoint), key) : secrets.delete(secretOf(endpoint)));
    await saveModel(role, { endpoint, name });
    return { endpoint, name, key };
  }

  /** Asks once for each server and workspace, since leave for one set of notes is none for another. */
  async mayReceive(...models: (Model | undefined)[]): Promise<boolean> {
    const { workspaceState } = this.context;
    for (const origin of remoteOrigins(models)) {
      const agreed = workspaceState.get<string[]>(AGREED, []);
      if (agreed.includes(origin)) continue;
      const unencrypted = origin.startsWith("http:") ? " The connection is not encrypted." : "";
      const detail = `It is not this machine, and will receive the narratives in full.${unencrypted} Your answer holds for this workspace.`;
      const question = `Send patient text to ${origin}?`;
      if (!(await vscode.window.showWarningMessage(question, { modal: true, detail }, "Send")))
        return false;
      await workspaceState.update(AGREED, [...agreed, origin]);
    }
    return true;
  }

  async #chooseName(title: string, server: Omit<Model, "name">): Promise<string | undefined> {
    const listed = await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Window, title: "Asking the server for its models" },
      () => requestUntraced(this.server, modelsRequest, server).catch(messageOf),
    );
    if (typeof listed !== "string" && listed.length > 0) {
      return vscode.window.showQuickPick(listed, {
        title,
        placeHolder: "The model",
        ignoreFocusOut: true,
      });
    }
    const trouble = typeof listed === "string" ? ` ${asPlainText(listed)}` : "";
    const name = await vscode.window.showInputBox({
      title,
      prompt: `The model's name.${trouble}`,
      ignoreFocusOut: true,
    });
    return name?.trim();
  }
}

/** A key belongs to its server, so that changing the endpoint never sends it to another. */
function secretOf(endpoint: string): string {
  return `key ${new URL(endpoint).origin}`;
}

function requireTrust(): void {
  if (!vscode.workspace.isTrusted)
    throw new Error("A model is called only from a trusted workspace.");
}

async function input(
  schema: z.ZodType<string, string>,
  options: vscode.InputBoxOptions,
): Promise<string | undefined> {
  const validateInput = (text: string): string | undefined =>
    schema.safeParse(text).error?.issues[0]?.message;
  const text = await vscode.window.showInputBox({
    ...options,
    validateInput,
    ignoreFocusOut: true,
  });
  return text === undefined ? undefined : schema.parse(text);
}
