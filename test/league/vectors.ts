/** Packets from the reference protobuf encoder and the league's definitions. */
import { hex } from "./support.ts";

export const DETECTION_BYTES = hex(`
  0a 54 08 ac 02 11 00 00 00 00 00 44 8f 40 19 00 00 00 00 00 46 8f 40 20 01 2a 19 0d 00 00 80 3f
  1d 00 80 bb c4 25 00 00 7a 43 35 00 00 00 00 3d 00 00 00 00 3a 20 0d 00 00 00 3f 10 00 1d 00 00
  7a 44 25 00 00 fa c4 2d 00 00 c0 3f 35 00 00 00 00 3d 00 00 00 00
`);

export const GEOMETRY_BYTES = hex(`
  12 17 0a 15 08 a8 46 10 f0 2e 18 e8 07 20 b4 01 28 ac 02 40 e8 07 48 d0 0f
`);

export const TRACKER_BYTES = hex(`
  0a 01 75 1a 37 08 01 11 00 00 00 00 00 44 8f 40 1a 11 0a 0f 0d 00 00 c0 bf 15 00 00 80 3e 1d 00
  00 00 00 22 17 0a 04 08 00 10 02 12 0a 0d 00 00 80 3f 15 00 00 00 c0 1d 00 00 c0 3f
`);

export const REFEREE_BYTES = hex(`
  08 80 80 f9 c0 c1 c4 82 03 10 01 18 01 20 09 28 07 30 80 80 f9 c0 c1 c4 82 03 3a 0f 0a 01 59 10
  00 18 00 28 00 30 04 38 00 40 00 42 0f 0a 01 42 10 00 18 00 28 00 30 04 38 00 40 03 50 01 78 ff
  ff ff ff ff ff ff ff ff 01
`);

export const ROBOT_CONTROL_BYTES = hex(`
  0a 1a 08 00 12 11 12 0f 0d 00 00 80 3f 15 00 00 00 00 1d 00 00 00 bf 1d 00 00 40 40
`);

export const SIMULATOR_COMMAND_BYTES = hex(`
  0a 2f 0a 14 0d 00 00 80 3f 15 00 00 00 c0 25 00 00 00 00 2d 00 00 00 00 12 17 0a 04 08 03 10 02
  15 00 00 00 3f 1d 00 00 00 00 25 00 00 00 00 40 01
`);

export const INDEXED_LOG_BYTES = hex(`
  53 53 4c 5f 4c 4f 47 5f 46 49 4c 45 00 00 00 01 00 00 00 00 3b 9a ca 00 00 00 00 04 00 00 00 02
  18 02 00 00 00 00 00 00 00 00 00 00 00 06 00 00 00 17 00 00 00 00 00 00 00 10 00 00 00 00 00 00
  00 27 49 4e 44 45 58 45 44
`);
