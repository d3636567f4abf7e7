/**
 * How often each guard trips where nothing is wrong. `GUARDS_MATCHES` and `GUARDS_HALF`, in seconds,
 * make the run shorter.
 */
import { join } from "node:path";
import { InlineRadio } from "../../../hardware/inline_radio.ts";
import { playSparMatch } from "../../../src/evaluation/spar/spar_match.ts";
import { RULES, rulesOn } from "../../../src/game/rulebook.ts";
import { readLog } from "../../../src/league/logs/log_reader.ts";
import { Pipeline, type Tick } from "../../../src/runtime/pipeline.ts";
import { LogTicks } from "../../../src/world/logs/log_ticks.ts";
import type { Row } from "../row.ts";

const MATCHES = Number(Deno.env.get("GUARDS_MATCHES") ?? 20);
const HALF_LENGTH = Number(Deno.env.get("GUARDS_HALF") ?? RULES.halfTime);
const ROBOT_DELAY = 0.25;
/** The inputs' health is read in one tick of this many, about as often as the status line does. */
const HEALTH_TICKS = 10;
/** How many of a guard's trips are listed by their time. */
const LISTED = 8;
const REAL_MATCHES = {
  "tigers-robocin": ["TIGERs Mannheim", "RobôCIn"],
  "zjunlict-robocin": ["ZJUNlict", "RobôCIn"],
};

/** Counts each time that a guard begins to hold. */
class Trips {
  /** When each guard tripped, on the input's own clock. */
  readonly #times = new Map<string, number[]>();
  #holding: readonly string[] = [];
  #warnings: readonly string[] = [];
  #ticks = 0;
  #moving = 0;

  readonly note = ({ world, colour, decision, plan }: Tick, pipeline: Pipeline): void => {
    if (this.#ticks++ % HEALTH_TICKS === 0) this.#warnings = pipeline.health(world.time).warnings;
    if (plan.commands.some(({ forward }) => forward !== 0)) this.#moving++;
    // A robot that has parked for a card is off the field by right.
    const allowed = colour && world.game.teams[colour].maxRobots;
    const carded = world.field !== null && (allowed ?? Infinity) < rulesOn(world.field).teamSize;
    const holding = [
      ...decision?.troubles.map(({ kind }) => kind) ?? [],
      ...decision?.offField.length && !carded ? ["offField"] : [],
      ...world.dark.length > 0 ? ["dark area"] : [],
      ...this.#warnings,
    ];
    for (const guard of holding.filter((guard) => !this.#holding.includes(guard))) {
      this.#times.set(guard, [...this.#times.get(guard) ?? [], world.time]);
    }
    this.#holding = holding;
  };

  row(work: string): Row {
    const trips = [...this.#times].map(([guard, times]) =>
      `${times.length} of "${guard}" (at ${times.slice(0, LISTED).map(Math.round).join(", ")})`
    );
    const driven = `${this.#ticks} ticks, ${this.#moving} with a robot driven`;
    return {
      work,
      measured: `${trips.join(", ") || "no trips"} in ${driven}`,
      baseline: null,
      target: { text: "no trips", met: trips.length === 0 && this.#moving > 0 },
    };
  }
}

function emulated(): Row {
  const trips = new Trips();
  let [goalsFor, goalsAgainst, fouls] = [0, 0, 0];
  for (let seed = 1; seed <= MATCHES; seed++) {
    const emulator = {
      seed,
      playbookSeed: seed,
      division: seed % 4 === 0 ? "A" : "B",
      opponent: seed % 3 === 0 ? "scripted" : "chaser",
      halfLength: HALF_LENGTH,
      robotFaults: [{ kind: "late", delay: ROBOT_DELAY }],
    } as const;
    const result = playSparMatch(
      { emulator, model: null, forecasts: true, policy: null },
      trips.note,
    );
    goalsFor += result.goalsFor;
    goalsAgainst += result.goalsAgainst;
    fouls += result.fouls.filter(({ colour }) => colour === result.colour).length;
  }
  return trips.row(
    `${MATCHES} emulated matches, halves of ${HALF_LENGTH} s, robots ${ROBOT_DELAY} s late ` +
      `(goals ${goalsFor} to ${goalsAgainst}, ${fouls} fouls of ours)`,
  );
}

async function replayed(path: string, team: string): Promise<Trips> {
  const trips = new Trips();
  const pipeline = new Pipeline({ team, radio: new InlineRadio() });
  const grid = new LogTicks();
  for await (const batch of readLog(path)) {
    for (const step of grid.feed(batch)) {
      if (typeof step === "number") trips.note(pipeline.tick(step), pipeline);
      else pipeline.ingest(step);
    }
  }
  return trips;
}

export async function measure(): Promise<Row[]> {
  const rows = [emulated()];
  const folder = Deno.env.get("FORESTALL_TEST_DATA");
  for (const [match, teams] of folder ? Object.entries(REAL_MATCHES) : []) {
    for (const team of teams) {
      const trips = await replayed(join(folder!, "real-matches", `${match}.log.gz`), team);
      rows.push(trips.row(`Real match ${match}, replayed as ${team}`));
    }
  }
  return rows;
}
