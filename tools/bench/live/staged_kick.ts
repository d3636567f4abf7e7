/** Plays a stored free kick out as league packets, against eleven robots that obey our plans. */
import { advance, lerp, rotate, vec } from "../../../src/core/vec.ts";
import type { Scene } from "../../../src/game/attack_frame.ts";
import type { PlannedCommand } from "../../../src/game/plan.ts";
import { type Episode, SAMPLE_PERIOD } from "../../../src/kicks/episode.ts";
import { sceneAt } from "../../../src/kicks/tracks.ts";
import type { Datagram, RobotDetection, TeamInfo } from "../../../src/league/messages.ts";
import { encodeReferee } from "../../../src/league/packets/referee.ts";
import { encodeVision } from "../../../src/league/packets/vision.ts";
import { DEFAULT_TICK_PERIOD } from "../../../src/world/logs/log_ticks.ts";

export const DEFENDERS = "Defenders";
const TEAM_SIZE = 11;
const REFEREE_EVERY = 3;

function teamInfo(name: string, keeper: number): TeamInfo {
  return { name, score: 0, keeper, redCards: 0, yellowCardTimes: [], maxRobots: TEAM_SIZE };
}

export class StagedKick {
  readonly #episode: Episode;
  readonly #scenes: readonly Scene[];
  #ours: RobotDetection[];

  constructor(episode: Episode) {
    this.#episode = episode;
    this.#scenes = Array.from(episode.tracks.times, (_, sample) => sceneAt(episode.tracks, sample));
    this.#ours = Array.from({ length: TEAM_SIZE }, (_, id) => (
      { id, x: id === 0 ? 5.7 : 3.5, y: id === 0 ? 0 : id * 0.5 - 2.75, heading: 3, confidence: 1 }
    ));
  }

  /** The times of the ticks, from the lead-in to the reception. */
  *ticks(): Generator<number> {
    const { times } = this.#episode.tracks;
    const last = times.at(-2)! / DEFAULT_TICK_PERIOD;
    for (let tick = Math.ceil(times[0]! / DEFAULT_TICK_PERIOD); tick < last; tick++) {
      yield tick * DEFAULT_TICK_PERIOD;
    }
  }

  obey(commands: readonly PlannedCommand[]): void {
    this.#ours = this.#ours.map((robot) => {
      const { forward = 0, left = 0, turn = 0 } = commands.find(({ id }) => id === robot.id) ?? {};
      const place = advance(robot, rotate(vec(forward, left), robot.heading!), DEFAULT_TICK_PERIOD);
      return { ...robot, ...place, heading: robot.heading! + turn * DEFAULT_TICK_PERIOD };
    });
  }

  /** Two cameras, a half each, send in every tick: more than a real field's 60 to 75 Hz. */
  packets(time: number): Datagram[] {
    const tick = Math.round(time / DEFAULT_TICK_PERIOD);
    const cameras = [0, 1].map((camera) => ["vision", this.#vision(time, tick, camera)] as const);
    const referee = tick % REFEREE_EVERY === 0 ? [["referee", this.#referee(time)] as const] : [];
    return [...referee, ...cameras].map(([stream, bytes]) => (
      { stream, bytes, received: time, sender: null }
    ));
  }

  #vision(time: number, frameNumber: number, camera: number): Uint8Array {
    const { tracks, field } = this.#episode;
    const at = Math.max(0, (time - tracks.times[0]!) / SAMPLE_PERIOD);
    const before = this.#scenes[Math.floor(at)]!;
    const after = this.#scenes[Math.floor(at) + 1]!;
    const inView = ({ x }: { x: number }): boolean => (x < 0) === (camera === 0);
    const yellow = before.attackers.map(({ id, position, heading }, index) => (
      { id, ...lerp(position, after.attackers[index]!.position, at % 1), heading, confidence: 1 }
    ));
    const ball = { ...lerp(before.ball!.position, after.ball!.position, at % 1), confidence: 1 };
    return encodeVision({
      detection: {
        camera,
        frameNumber,
        captured: time,
        sent: time,
        balls: [ball].filter(inView),
        yellow: yellow.filter(inView),
        blue: this.#ours.filter(inView),
      },
      geometry: frameNumber % 100 === 0 ? { field, cameras: [], ballModel: null } : null,
    });
  }

  #referee(time: number): Uint8Array {
    const { start, spot, team, keeper, tracks } = this.#episode;
    const freeKick = { kind: "freeKick", team: "yellow" } as const;
    const given = time >= start;
    const commandIssued = given ? start : tracks.times[0]!;
    return encodeReferee({
      sent: time,
      source: "stage",
      stage: "firstHalf",
      stageTimeLeft: null,
      command: given ? freeKick : { kind: "stop", team: null },
      commandCounter: Math.round(commandIssued),
      commandIssued,
      nextCommand: given ? null : freeKick,
      designatedPosition: given ? null : spot,
      actionTimeLeft: null,
      blueOnPositiveHalf: true,
      yellow: teamInfo(team, keeper!),
      blue: teamInfo(DEFENDERS, 0),
    });
  }
}
