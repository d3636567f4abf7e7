/** Drives grSim or ER-Force's simulator through the league's simulation protocol. */
import type { Codec, Reply } from "../../firmware-protocol/codec_types.ts";
import { printable } from "../../src/core/names.ts";
import { type Colour, otherColour } from "../../src/game/colour.ts";
import { ROBOT_ID_COUNT } from "../../src/game/robot.ts";
import {
  decodeRobotControlResponse,
  encodeRobotControl,
  SIMULATOR_PORTS,
} from "../../src/league/packets/simulator.ts";
import type { OpenLink } from "./link.ts";
import { resolved, UdpPeer } from "./udp_peer.ts";

// Tuning
/** Frames between empty packets: under grSim's 1 s time-out at the lowest rate. */
const KEEP_ALIVE_FRAMES = 10;
const EMPTY_PACKET = new Uint8Array();

export function simulatorCodec(): Codec {
  return {
    name: "simulator",
    ids: { first: 0, last: ROBOT_ID_COUNT - 1 },
    defaultRate: 100,
    frameGap: 0,
    canChip: true,
    encode: (commands) => [encodeRobotControl(commands)],
    decode: repliesOf,
  };
}

function repliesOf(bytes: Uint8Array, received: number): Reply[] {
  const { errors, feedback } = decodeRobotControlResponse(bytes);
  return [
    { kind: "answer" },
    ...errors.map(({ code, message }): Reply => ({
      kind: "error",
      text: `The simulator says: ${printable(message || code)}`,
    })),
    ...feedback.map(({ id, hasBall }): Reply => ({
      kind: "feedback",
      feedback: { id, received, hasBall, battery: null, kickerCharge: null },
    })),
  ];
}

/**
 * The port picks the team. Given any of the league's ports, the link uses the one for our colour, and
 * sends nothing until that is known. Any other port is taken to be ours for as long as our colour
 * stays what it first was.
 */
export class SimulatorLink implements OpenLink {
  readonly #socket: UdpPeer;
  readonly #teamPorts: Readonly<Record<Colour, number>> | null;
  #colour: Colour | null = null;
  #firstColour: Colour | null = null;
  #isGrSim = false;
  #frames = 0;

  /** `teamPorts` is for tests, which cannot count on the league's ports being free. */
  static async open(
    host: string,
    port: number,
    teamPorts: Readonly<Record<Colour, number>> = SIMULATOR_PORTS,
  ): Promise<SimulatorLink> {
    const standard = Object.values(teamPorts).includes(port);
    const socket = await UdpPeer.open(await resolved({ host, port }), { anyHost: true });
    return new SimulatorLink(socket, standard ? teamPorts : null);
  }

  private constructor(socket: UdpPeer, teamPorts: Readonly<Record<Colour, number>> | null) {
    this.#socket = socket;
    this.#teamPorts = teamPorts;
  }

  get connection(): number | null {
    const ours = this.#teamPorts ? this.#colour !== null : this.#colour === this.#firstColour;
    return ours ? 0 : null;
  }

  get fault(): string | null {
    if (this.#teamPorts || this.connection !== null) return this.#socket.fault;
    return `We are now ${this.#colour}, and this simulator port drives ${this.#firstColour}; ` +
      `restart with the ${this.#colour} port.`;
  }

  follow(colour: Colour | null): void {
    if (colour === null) return;
    this.#colour = colour;
    this.#firstColour ??= colour;
    if (this.#teamPorts) this.#socket.redirect(this.#teamPorts[colour]);
  }

  write(frame: Uint8Array): boolean {
    if (this.#teamPorts && this.#colour && this.#frames++ % KEEP_ALIVE_FRAMES === 0) {
      // grSim times each team out on the other team's port, which an empty packet keeps alive
      // without commanding any robot. ER-Force would send that team's feedback to us, so grSim
      // is recognised first: only it answers an empty packet, sent to our own port.
      const team = this.#isGrSim ? otherColour(this.#colour) : this.#colour;
      this.#socket.write(EMPTY_PACKET, this.#teamPorts[team]);
    }
    this.#socket.write(frame);
    return true;
  }

  read(): Uint8Array | null {
    const bytes = this.#socket.read();
    if (bytes?.length === 0) this.#isGrSim = true;
    return bytes;
  }

  flush(): Promise<void> {
    return this.#socket.flush();
  }

  close(): Promise<void> {
    return this.#socket.close();
  }
}
