/** Learns a model of a team from logs, in a process of its own so that its peak memory shows. */
import { learnFromLogs } from "../../../src/model/learn_logs.ts";

const [opponent, ...paths] = Deno.args;
const { actions } = await learnFromLogs(paths, { opponent: opponent! });
const megabytes = process.resourceUsage().maxRSS / 1024;
console.log(JSON.stringify({ cases: actions!.cases, megabytes }));
