// Preloaded into a process under test, which it kills just before its KILL_AT-th change to the disk.
import fs from "node:fs";

let left = Number(process.env.KILL_AT);

for (const name of ["appendFileSync", "renameSync", "rmSync", "writeFileSync"]) {
  const real = fs[name];
  fs[name] = (...args) => {
    if (--left === 0) process.kill(process.pid, "SIGKILL");
    return real(...args);
  };
}
