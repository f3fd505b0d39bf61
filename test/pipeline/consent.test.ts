import { beforeEach, expect, test, vi } from "vitest";
import { Models } from "../../client/pipeline/models";

// There is no language server here, so nothing can be sent whatever the answer.
const showWarningMessage = vi.hoisted(() => vi.fn());
vi.mock("vscode", () => ({ window: { showWarningMessage } }));
vi.mock("../../client/pipeline/requests", () => ({}));
beforeEach(() => void showWarningMessage.mockReset());

function inWorkspace() {
  const state = new Map();
  const workspaceState = {
    get: (key, none) => state.get(key) ?? none,
    update: (key, value) => state.set(key, value),
  };
  return new Models({ workspaceState }, undefined);
}

const at = (origin) => ({ endpoint: `${origin}/v1`, name: "writer" });

test("the editor does not ask about this machine", async () => {
  expect(await inWorkspace().mayReceive(at("http://localhost"), undefined)).toBe(true);
  expect(showWarningMessage).not.toHaveBeenCalled();
});

test("it asks before patient text first goes to another, and again after a refusal", async () => {
  const models = inWorkspace();
  const remote = [at("http://localhost"), at("http://models.invalid")];
  expect(await models.mayReceive(...remote)).toBe(false);
  showWarningMessage.mockResolvedValue("Send");
  expect([await models.mayReceive(...remote), await models.mayReceive(...remote)]).toEqual([
    true,
    true,
  ]);
  await models.mayReceive(at("https://other.invalid"));
  expect(showWarningMessage.mock.calls.map(([question, { modal }]) => [question, modal])).toEqual([
    ["Send patient text to http://models.invalid?", true],
    ["Send patient text to http://models.invalid?", true],
    ["Send patient text to https://other.invalid?", true],
  ]);
});
