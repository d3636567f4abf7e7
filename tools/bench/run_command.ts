/** Runs one of Forestall's commands, and prints last the microseconds of CPU that it took. */
import process from "node:process";

addEventListener("unload", () => {
  const { user, system } = process.cpuUsage();
  console.log(user + system);
});
await import("../../src/cli/main.ts");
