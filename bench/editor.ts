// The language server on a large corpus. MEGABYTES sets its size.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { URI } from "vscode-uri";
import { Random } from "../server/src/stats/random";
import { quantile } from "./risk/figures";
import { connect } from "./scale/client";
import { writeCorpus } from "./scale/corpus";
import { writeJournal } from "./scale/journal";

const MEGABYTES = Number(process.env.MEGABYTES ?? 200);
const QUEUE = { order: "risk", filter: {}, spotCheckEvery: 10 };
const rows: object[] = [];

async function timed(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function start(root: string) {
  const server = await connect(root, () =>
    Promise.all([server.request("overread/sources"), server.request("overread/queue", QUEUE)]),
  );
  const step = (to: string) => server.request("overread/step", { ...QUEUE, step: to });
  return {
    ...server,
    async firstFlag() {
      const { target } = await step("current");
      await server.open(target.page);
      await server.close(target.page);
    },
    async untilIndexed() {
      for (let quiet = 0; quiet < 3; await delay(500)) {
        quiet = (await server.request("overread/sources"))[0].indexing ? 0 : quiet + 1;
      }
    },
    /** Three a second, each timed until its page has fresh diagnostics. */
    async decide(times: number) {
      const waits: number[] = [];
      for (let index = 0; index < times; index++) {
        const { target } = await step("current");
        await server.open(target.page);
        await delay(300);
        const command = {
          command: "overread.server.decide",
          arguments: [target, index % 3 ? "reject" : "keep"],
        };
        waits.push(
          await timed(async () => {
            await server.request("workspace/executeCommand", command);
            await server.diagnostics(target.page);
          }),
        );
        await server.close(target.page);
      }
      return quantile(waits, 0.95);
    },
  };
}

async function main(root: string) {
  const file = path.join(root, "corpus.jsonl");
  const uri = URI.file(file).toString();
  const documents = writeCorpus(file, MEGABYTES * 1e6);
  let server;
  // The baseline: a server that starts on an empty project, and answers one request.
  const baseline = await timed(async () =>
    (server = await start(root)).request("overread/sources"),
  );
  const note = (work: string, milliseconds: number) =>
    rows.push({
      work,
      ms: Math.round(milliseconds),
      "× empty start": Number((milliseconds / baseline).toFixed(2)),
    });
  note("Start on an empty project", baseline);

  note(
    "First flags after adding it",
    await timed(async () => {
      await server.request("overread/addSources", { uris: [uri] });
      await server.firstFlag();
    }),
  );
  note(
    "Index, learn and check all of it",
    await timed(async () => {
      note("Decision while indexing, p95", await server.decide(20));
      await server.untilIndexed();
    }),
  );
  const peak = server.peak();
  await server.stop();

  note(
    "First flags after opening again",
    await timed(async () => (server = await start(root)).firstFlag()),
  );
  const random = new Random(1);
  const opens: number[] = [];
  for (let index = 0; index < 50; index++) {
    const from = Math.floor(random.uniform() * documents);
    const [{ page }] = await server.request("overread/documents", { uri, from, to: from + 1 });
    opens.push(await timed(() => server.open(page)));
    await server.close(page);
  }
  note("Opening a document, slowest of 50", Math.max(...opens));
  await server.stop();

  const decisions = await writeJournal(root, file, 100_000);
  note(
    `First flags with ${decisions} decisions`,
    await timed(async () => (server = await start(root)).firstFlag()),
  );
  note("Decision with those, p95 of 60", await server.decide(60));
  console.log(`${MEGABYTES} MB, ${documents} documents.`);
  console.table(rows);
  console.log(
    `The server held at most ${Math.round(peak)} MB while indexing, and ${Math.round(server.peak())} MB with the decisions.`,
  );
  await server.stop();
}

const root = fs.mkdtempSync(path.join(os.tmpdir(), "overread-bench-"));
void main(root).finally(() => fs.rmSync(root, { recursive: true }));
