import type { Connection } from "vscode-languageserver";
import { askLab, askLabParams, freezePlan, freezePlanParams, starterPlan } from "../protocol/lab";
import { Lab } from "../workspace/wcst/lab";
import { STARTER_PLAN } from "../workspace/wcst/plans";
import { serve } from "./requests";

export function serveLab(connection: Connection): void {
  const lab = new Lab();
  serve(connection, askLab, askLabParams, ({ sources, query }) => lab.ask(sources, query));
  serve(connection, freezePlan, freezePlanParams, ({ sources, setup, consent }) =>
    lab.freeze(sources, setup, consent),
  );
  connection.onRequest(starterPlan, () => STARTER_PLAN);
}
