import { type Connection, LSPErrorCodes, ResponseError } from "vscode-languageserver";
import { describeError } from "../problem";
import { askLab, askLabParams, freezePlan, freezePlanParams, starterPlan } from "../protocol/lab";
import { Lab } from "../workspace/wcst/lab";
import { STARTER_PLAN } from "../workspace/wcst/plans";

export function serveLab(connection: Connection): void {
  const lab = new Lab();
  connection.onRequest(askLab, (params) => {
    const { sources, query } = askLabParams.parse(params);
    return lab.ask(sources, query).catch(refuse);
  });
  connection.onRequest(freezePlan, (params) => {
    const { sources, setup } = freezePlanParams.parse(params);
    return lab.freeze(sources, setup).catch(refuse);
  });
  connection.onRequest(starterPlan, () => STARTER_PLAN);
}

/** As a response, the message reaches the panel without the protocol's preamble. */
function refuse(error: unknown): ResponseError {
  return new ResponseError(LSPErrorCodes.RequestFailed, describeError(error));
}
