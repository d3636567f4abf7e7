/** A camera, referees and eleven robots on loopback, in real time, with every part breakable. */
import { createSocket, type Socket } from "node:dgram";
import { once } from "node:events";
import type { RadioEmulator } from "../../hardware/emulated/radio_emulator.ts";
import { steadyClock } from "../../src/core/clock.ts";
import { clamp, rotate, vec } from "../../src/core/vec.ts";
import { DIVISION_FIELDS } from "../../src/game/field.ts";
import type { CommandKind, TeamInfo } from "../../src/league/messages.ts";
import { encodeReferee } from "../../src/league/packets/referee.ts";
import { encodeVision } from "../../src/league/packets/vision.ts";

export const TEAM = "Drill";
const CAMERA_MILLISECONDS = 16;
const REFEREE_MILLISECONDS = 25;
const GEOMETRY_EVERY = 20;
const TEAM_SIZE = 11;
/** A stall of the test would otherwise carry robots through the wall, and out of sight for good. */
const FURTHEST_Y = DIVISION_FIELDS.A.width / 2;

async function bound(address = "127.0.0.1") {
  const socket = createSocket("udp4");
  socket.bind(0, address);
  await once(socket, "listening");
  return socket;
}

const closed = (socket: Socket) => new Promise<void>((resolve) => socket.close(resolve));

function team(name: string): TeamInfo {
  return { name, score: 0, keeper: 0, redCards: 0, yellowCardTimes: [], maxRobots: TEAM_SIZE };
}

/** One game controller. */
export class Controller {
  silent = false;
  /** When its last packet was sent. */
  sentAt = 0;
  readonly #send: (bytes: Uint8Array) => void;
  readonly #source = crypto.randomUUID();
  readonly #blue: string;
  #kind: CommandKind = "halt";
  #counter = 0;
  #issued = steadyClock();

  constructor(blue: string, send: (bytes: Uint8Array) => void) {
    this.#blue = blue;
    this.#send = send;
  }

  issue(kind: CommandKind) {
    this.#kind = kind;
    this.#counter++;
    this.#issued = steadyClock();
    this.repeat();
  }

  repeat() {
    if (this.silent) return;
    this.sentAt = steadyClock();
    this.#send(encodeReferee({
      sent: this.sentAt,
      source: this.#source,
      stage: "firstHalf",
      stageTimeLeft: 200,
      command: { kind: this.#kind, team: null },
      commandCounter: this.#counter,
      commandIssued: this.#issued,
      nextCommand: null,
      designatedPosition: null,
      actionTimeLeft: null,
      blueOnPositiveHalf: false,
      blue: team(this.#blue),
      yellow: team("Visitors"),
    }));
  }
}

export class Venue {
  readonly referee: Controller;
  cameraSilent = false;
  /** When the camera's last packet was sent. */
  seenAt = 0;
  /** Robots that the camera does not see. */
  readonly hidden = new Set<number>();
  /** Ten times the packets, most of them with absurd values or none that can be read. */
  flooded = false;
  readonly #robots = Array.from(
    { length: TEAM_SIZE },
    (_, id) => ({ id, x: id * 0.7 - 3.5, y: -3, heading: 0, confidence: 1 }),
  );
  readonly #controllers: Controller[] = [];
  readonly #timers: ReturnType<typeof setInterval>[];
  #movedAt = steadyClock();
  #frameNumber = 0;

  /** The robots obey whatever reaches `radio`. */
  static async open(radio: RadioEmulator) {
    const probes = [await bound(), await bound()];
    const [vision, referee] = probes.map((socket) => socket.address().port);
    const sockets = [await bound(), await bound("127.0.0.2")];
    await Promise.all(probes.map(closed));
    return new Venue(radio, { vision: vision!, referee: referee! }, sockets);
  }

  private constructor(
    private readonly radio: RadioEmulator,
    readonly ports: { vision: number; referee: number },
    private readonly sockets: Socket[],
  ) {
    this.referee = this.addController(TEAM);
    this.#timers = [
      setInterval(() => this.#film(), CAMERA_MILLISECONDS),
      setInterval(() => this.#controllers.forEach((one) => one.repeat()), REFEREE_MILLISECONDS),
    ];
  }

  /** The first sends from 127.0.0.1, and the others from 127.0.0.2. Each starts at HALT. */
  addController(blue: string) {
    const socket = this.sockets[Math.min(this.#controllers.length, 1)]!;
    const controller = new Controller(blue, (bytes) => {
      for (let copy = 0; copy < (this.flooded ? 10 : 1); copy++) {
        socket.send(bytes, this.ports.referee, "127.0.0.1");
      }
    });
    this.#controllers.push(controller);
    return controller;
  }

  async [Symbol.asyncDispose]() {
    this.#timers.forEach(clearInterval);
    await Promise.all(this.sockets.map(closed));
  }

  #film() {
    const now = steadyClock();
    const elapsed = now - this.#movedAt;
    this.#movedAt = now;
    for (const robot of this.#robots) {
      const { forward, left, turn } = this.radio.commandFor(robot.id, now);
      const velocity = rotate(vec(forward, left), robot.heading);
      robot.x += velocity.x * elapsed;
      robot.y = clamp(robot.y + velocity.y * elapsed, -FURTHEST_Y, FURTHEST_Y);
      robot.heading += turn * elapsed;
    }
    if (this.cameraSilent) return;
    this.seenAt = now;
    const send = (bytes: Uint8Array) =>
      this.sockets[0]!.send(bytes, this.ports.vision, "127.0.0.1");
    const sound = this.#packet(now, 0, 0);
    send(sound);
    if (!this.flooded) return;
    [NaN, Infinity, -1e30].forEach((error, index) => {
      send(this.#packet(now, 1 + index, error));
      send(this.#packet(now + error, 4 + index, error));
      send(index === 0 ? sound : sound.subarray(0, 50 * index));
    });
  }

  #packet(time: number, camera: number, error: number) {
    if (camera === 0) this.#frameNumber++;
    const frameNumber = this.#frameNumber;
    const seen = this.#robots.filter(({ id }) => !this.hidden.has(id));
    return encodeVision({
      detection: {
        camera,
        frameNumber,
        captured: time,
        sent: time,
        balls: [{ x: 5 + error, y: 4, confidence: 1 }],
        blue: seen.map((robot) => ({ ...robot, y: robot.y + error })),
        yellow: this.#robots.map(({ id }) => ({
          id,
          x: 5.5 + error,
          y: (id % 2 ? 1 : -1) * (2.2 + 0.1 * id),
          heading: error,
          confidence: 1,
        })),
      },
      geometry: frameNumber % GEOMETRY_EVERY === 0
        ? { field: DIVISION_FIELDS.A, cameras: [], ballModel: null }
        : null,
    });
  }
}
