import type { Colour } from "../../src/game/colour.ts";
import type { PacedFrame } from "./standby.ts";

/** Where frames go. No method blocks or throws. */
export interface Link {
  /** Changes each time the far end is opened afresh; null while it is closed. */
  readonly connection: number | null;
  /** What is wrong with the link, as a sentence. */
  readonly fault: string | null;
  /** Whether nothing can be sent, although frames are still taken, to try again with. */
  readonly down?: boolean;
  /** Whether the whole frame was taken. With `robot`, it is for that robot's own host. */
  write(frame: Uint8Array, robot?: number | null): boolean;
  /** The next bytes that have arrived, valid until the next call; null when there are none. */
  read(): Uint8Array | null;
  /** The robot from whose own host the last bytes were read. */
  readonly sender?: number | null;
  /** Only on a link with no connection to lose: the address of the peer, or of a robot's own host. */
  placeOf?(robot: number | null): string;
  /** Only on a link where old frames can queue up. */
  readonly queue?: {
    /** Bytes. Called before each period's frames, when the earlier ones should have left. */
    unsent(): number;
    /** A USB adapter's driver keeps what it has taken, and still counts it as unsent. */
    discard(): void;
  };
  /** Only on a link whose destination depends on our colour. */
  follow?(colour: Colour | null): void;
}

/** A link that holds a port. */
export interface OpenLink extends Link {
  /** Only on a link that needs the event loop: settles once writes have left and answers are in. */
  flush?(): Promise<void>;
  /** Only on a link to real robots: has these sent if the process dies before `close`. */
  sendAtDeath?(stops: readonly PacedFrame[]): void;
  close(): Promise<void>;
}
