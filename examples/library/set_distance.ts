/** Measures how alike two set pieces are. Run it with `deno run --allow-read`. */
import { setDistance } from "../../mod.ts";
import { cutBack, farPost } from "./corners.ts";

const play = farPost(1);
const others = {
  "from the other wing": farPost(-1),
  "with the players swapped": { ...play, runs: play.runs.toReversed(), receiver: 1 },
  "run 0.3 m further": farPost(1, 0.3),
  "another play": cutBack(1),
};
for (const [name, other] of Object.entries(others)) {
  console.log(`${setDistance(play, other).toFixed(2)} ${name}`);
}
