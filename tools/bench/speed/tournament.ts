/** `learn FOLDER` on ten logs, beside ten times one log. Run it on an idle machine. */
import { join } from "node:path";
import { readLog } from "../../../src/league/logs/log_reader.ts";
import { writeLog } from "../../../src/league/logs/log_writer.ts";
import type { Datagram } from "../../../src/league/messages.ts";
import { decodeReferee, encodeReferee } from "../../../src/league/packets/referee.ts";
import { logOf } from "../forecast/labelled_matches.ts";
import type { Row } from "../row.ts";

type Pairing = readonly [yellow: number, blue: number];

interface Cost {
  readonly seconds: number;
  readonly cpu: number;
  readonly megabytes: number;
}

const MATCH = "sumatra-b1";
const LOGS = 10;
const MOST_SHARE = 0.6;
const TEN = Array.from({ length: LOGS }, (_, match) => match);
/** The more teams, the more models there are to fit, which one log already does on two cores. */
const DRAWS: Readonly<Record<string, readonly Pairing[]>> = {
  "the same two teams": TEN.map(() => [0, 1]),
  "a group of five teams": TEN.map((match) => [match % 5, (match + (match < 5 ? 1 : 2)) % 5]),
  "twenty teams": TEN.map((match) => [2 * match, 2 * match + 1]),
};

/** One match played again, by other teams, an hour later and with other command numbers. */
function* restaged(match: readonly Datagram[], round: number, teams: Pairing): Generator<Datagram> {
  for (const datagram of match) {
    const received = datagram.received + 3600 * round;
    if (datagram.stream !== "referee") {
      yield { ...datagram, received };
      continue;
    }
    const packet = decodeReferee(datagram.bytes);
    const bytes = encodeReferee({
      ...packet,
      commandCounter: packet.commandCounter + 10_000 * round,
      yellow: { ...packet.yellow, name: `Team ${teams[0]}` },
      blue: { ...packet.blue, name: `Team ${teams[1]}` },
    });
    yield { ...datagram, received, bytes };
  }
}

async function learn(logs: string, out: string): Promise<Cost> {
  const runner = join(import.meta.dirname!, "../run_command.ts");
  const args = ["run", "-A", runner, "learn", logs, "--out", out];
  const start = performance.now();
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args }).output();
  const seconds = (performance.now() - start) / 1000;
  if (!success) throw new Error(new TextDecoder().decode(stderr));
  const [kilobytes, microseconds] = new TextDecoder().decode(stdout).trim().split("\n").slice(-2);
  return { seconds, cpu: Number(microseconds) / 1e6, megabytes: Number(kilobytes) / 1000 };
}

function inWords({ seconds, cpu, megabytes }: Cost): string {
  return `${seconds.toFixed(1)} s, ${cpu.toFixed(1)} s of CPU, at most ${megabytes.toFixed(0)} MB`;
}

async function rowFor(draw: string, match: readonly Datagram[], scratch: string): Promise<Row> {
  const folder = await Deno.makeTempDir({ dir: scratch });
  const logAt = (round: number): string => join(folder, `${round}.log.gz`);
  for (const [round, teams] of DRAWS[draw]!.entries()) {
    await writeLog(logAt(round), restaged(match, round, teams));
  }
  const one = await learn(logAt(0), `${folder}-one`);
  const ten = await learn(folder, `${folder}-ten`);
  const again = await learn(folder, `${folder}-ten`);
  const share = ten.seconds / (LOGS * one.seconds);
  return {
    work: `learn on ${LOGS} logs of ${draw} (${MATCH}, restaged)`,
    measured: `${share.toFixed(2)} of ${LOGS} times one log: ${inWords(ten)}; ` +
      `${again.seconds.toFixed(1)} s when run again`,
    baseline: `one log: ${inWords(one)}`,
    target: { text: `at most ${MOST_SHARE} on two cores`, met: share <= MOST_SHARE },
  };
}

export async function measure(): Promise<Row[]> {
  if (!Deno.env.get("FORESTALL_TEST_DATA")) {
    const measured = "skipped: set FORESTALL_TEST_DATA";
    return [{ work: "Learning a tournament", measured, baseline: null, target: null }];
  }
  const match = (await Array.fromAsync(readLog(logOf(MATCH)))).flat();
  const scratch = await Deno.makeTempDir();
  try {
    return await Array.fromAsync(Object.keys(DRAWS), (draw) => rowFor(draw, match, scratch));
  } finally {
    await Deno.remove(scratch, { recursive: true });
  }
}
