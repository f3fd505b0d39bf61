import * as vscode from "vscode";
import { asPlainText } from "../../server/src/protocol/review";
import { shareRequest, sharingWarningRequest } from "../../server/src/protocol/team";
import { registerCommands } from "../commands";
import type { Server } from "../server";
import { askName, requireName } from "./name";
import { setUpTeam } from "./set-up";

export function registerTeam(context: vscode.ExtensionContext, server: Server): void {
  server.beforeWriting = () => requireName(server);
  const share = async (isShared: boolean): Promise<void> => {
    const advice = await server.request(shareRequest, { isShared });
    void vscode.window.showInformationMessage(asPlainText(advice));
  };
  registerCommands(context, {
    setName: () => askName(server),
    setUpTeam: () => setUpTeam(server),
    async shareJournals() {
      const detail = await server.request(sharingWarningRequest, {});
      const question = "Share the reviewers’ journals through git?";
      if (await vscode.window.showWarningMessage(question, { modal: true, detail }, "Share"))
        await share(true);
    },
    stopSharingJournals: () => share(false),
  });
}
