/** Runs one of Forestall's commands, then prints its peak kB of memory and its microseconds of CPU. */
import process from "node:process";

addEventListener("unload", () => {
  const { user, system } = process.cpuUsage();
  console.log(process.resourceUsage().maxRSS);
  console.log(user + system);
});
await import("../../src/cli/main.ts");
