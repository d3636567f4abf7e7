/**
 * Finds the plays that repeat among some corners. Run it with `deno run --allow-read`. Given a log
 * and a team's exact name, it takes that team's free kicks instead.
 */
import { cluster, readEpisodes, setDistances } from "../../mod.ts";
import { cutBack, farPost } from "./corners.ts";

const [log, team] = Deno.args;
const oneOff = { spot: { x: -3, y: 0 }, runs: [[{ x: 1, y: 1 }]] };
const kicks = log === undefined
  ? [farPost(1), cutBack(1), farPost(-1, 0.2), oneOff, cutBack(-1, 0.3), farPost(1, -0.2)]
  : (await readEpisodes(log)).episodes.filter((episode) => episode.team === team);

const { clusters, outliers } = cluster(setDistances(kicks));
for (const members of clusters) console.log(`One play: kicks ${members.join(", ")}`);
console.log(`Outliers: ${outliers.join(", ")}`);
