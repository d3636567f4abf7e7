/** Kicks by the emulator's teams, which add styles of play that the recorded matches lack. */
import type { RecordedKick } from "../../src/kicks/episode.ts";
import { KickScan } from "../../src/kicks/log_episodes.ts";
import { Arena, DEFAULT_EMULATOR_OPTIONS } from "../../src/sim/arena.ts";
import { EmulatedTeam } from "../../src/sim/opponents/emulated_team.ts";
import { OPPONENTS } from "../../src/sim/opponents/opponents.ts";
import { WithSlowKeeper } from "../../src/sim/opponents/slow_keeper.ts";
import { sslFrames } from "../../src/world/logs/frames.ts";
import { LogTicks } from "../../src/world/logs/log_ticks.ts";
import { World } from "../../src/world/world.ts";
import { scriptedEpisodes } from "../../test/support/scripted.ts";

/** A few kicks from each of many playbooks. No benchmark scores them. */
const FREE_KICKS = { firstPlaybook: 51, playbooks: 6, kicks: 6 };
/** The scripted opponent's outfield play is the base policy. */
const MATCHES = [
  { seed: 61, home: "scripted", opponent: "passing", division: "B", halfLength: 150 },
  { seed: 62, home: "passing", opponent: "chaser", division: "B", halfLength: 100 },
  { seed: 63, home: "scripted", opponent: "passing", division: "A", halfLength: 100 },
] as const;
const TEAM_NAMES = { scripted: "Forestall's base policy", passing: "Passing", chaser: "Chaser" };
/** Seconds between the home team's decisions. */
const PERIOD = 0.04;

function scriptedFreeKicks(): RecordedKick[] {
  const { firstPlaybook, playbooks, kicks } = FREE_KICKS;
  return Array.from({ length: playbooks }, (_, index) =>
    scriptedEpisodes({
      seed: index + 1,
      playbookSeed: firstPlaybook + index,
      kicks,
      division: index % 2 === 0 ? "A" : "B",
      opponent: index % 3 === 2 ? "feinting" : "scripted",
    }).kicks.map(({ episode }) => episode)).flat();
}

/** These teams' restarts made the prior worse at other teams', and are left out. */
function openPlayIn({ home, ...options }: typeof MATCHES[number]): RecordedKick[] {
  const arena = new Arena({ ...DEFAULT_EMULATOR_OPTIONS, ...options });
  const team = new EmulatedTeam(arena.physics, arena.controller, arena.colour, {
    policy: new WithSlowKeeper(OPPONENTS[home].outfield()),
    trusted: true,
    period: PERIOD,
  });
  const datagrams = [];
  while (!arena.finished) {
    team.step();
    datagrams.push(...arena.step());
  }
  const kicks: RecordedKick[] = [];
  const scan = new KickScan({ onTick: ({ finished }) => kicks.push(...finished) });
  scan.see(sslFrames(new World(), new LogTicks().feed(datagrams)));
  scan.finish();
  return kicks.filter(({ restart }) => restart === null).map((kick) => (
    { ...kick, team: TEAM_NAMES[kick.colour === arena.colour ? home : options.opponent] }
  ));
}

/** They change whenever the emulator or its teams do, and so does a prior that is fitted again. */
export function emulatedKicks(): RecordedKick[] {
  return [...scriptedFreeKicks(), ...MATCHES.flatMap(openPlayIn)];
}
