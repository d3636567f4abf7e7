/** A program that drives at speed until a line on standard input tells it how to end. */
import { startRadio } from "../../hardware/radio.ts";
import { linkOf } from "../../src/runtime/match_options.ts";
import { play, serialOptions } from "./plans.ts";

const [path, clockJump] = Deno.args;
// The radio thread is born after the jump, so its clock starts from another time than ours.
const timeOrigin = performance.timeOrigin - Number(clockJump) * 1000;
Object.defineProperty(performance, "timeOrigin", { value: timeOrigin });

play(await startRadio(serialOptions("", { link: linkOf({ port: path! })! })));
const ending = await new Response(Deno.stdin.readable).text();
if (ending === "exit") Deno.exit(0);
if (ending === "reject") Promise.reject(new Error("rejected on purpose"));
if (ending === "throw") {
  setTimeout(() => {
    throw new Error("thrown on purpose");
  });
}
