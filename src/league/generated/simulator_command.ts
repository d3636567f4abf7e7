// Generated from ../proto/simulator_command.proto by tools/build_protobuf.ts. Do not edit.
import type { PbfWriter } from "pbf";
import { requiredField } from "../packets/wire.ts";
import type { StrictReader, Unchecked, Written } from "../packets/wire.ts";

export interface SslRobotControl {
  commands: SslRobotCommand[];
}

export function readSslRobotControl(pbf: StrictReader, end: number): SslRobotControl {
  const obj: Unchecked<SslRobotControl> = { commands: [] };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 10) obj.commands.push(readSslRobotCommand(pbf, pbf.enter()));
    else pbf.skipUnknownField();
  }
  return obj as SslRobotControl;
}

export function writeSslRobotControl(obj: Written<SslRobotControl>, pbf: PbfWriter): void {
  for (const item of obj.commands) pbf.writeMessage(1, writeSslRobotCommand, item);
}

export interface SslRobotCommand {
  id: number;
  move: SslMove | null;
  kickSpeed: number | null;
  kickDegrees: number | null;
  dribblerRpm: number | null;
}

export function readSslRobotCommand(pbf: StrictReader, end: number): SslRobotCommand {
  const obj: Unchecked<SslRobotCommand> = {
    id: null,
    move: null,
    kickSpeed: null,
    kickDegrees: null,
    dribblerRpm: null,
  };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 8) obj.id = pbf.readVarint();
    else if (field === 18) obj.move = readSslMove(pbf, pbf.enter());
    else if (field === 29) obj.kickSpeed = pbf.readFloat();
    else if (field === 37) obj.kickDegrees = pbf.readFloat();
    else if (field === 45) obj.dribblerRpm = pbf.readFloat();
    else pbf.skipUnknownField();
  }
  requiredField(obj.id, "id");
  return obj as SslRobotCommand;
}

export function writeSslRobotCommand(obj: Written<SslRobotCommand>, pbf: PbfWriter): void {
  if (obj.id != null) pbf.writeVarintField(1, obj.id);
  if (obj.move != null) pbf.writeMessage(2, writeSslMove, obj.move);
  if (obj.kickSpeed != null) pbf.writeFloatField(3, obj.kickSpeed);
  if (obj.kickDegrees != null) pbf.writeFloatField(4, obj.kickDegrees);
  if (obj.dribblerRpm != null) pbf.writeFloatField(5, obj.dribblerRpm);
}

export interface SslMove {
  local: SslLocalVelocity | null;
}

export function readSslMove(pbf: StrictReader, end: number): SslMove {
  const obj: Unchecked<SslMove> = { local: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 18) obj.local = readSslLocalVelocity(pbf, pbf.enter());
    else pbf.skipUnknownField();
  }
  return obj as SslMove;
}

export function writeSslMove(obj: Written<SslMove>, pbf: PbfWriter): void {
  if (obj.local != null) pbf.writeMessage(2, writeSslLocalVelocity, obj.local);
}

export interface SslLocalVelocity {
  forward: number;
  left: number;
  turn: number;
}

export function readSslLocalVelocity(pbf: StrictReader, end: number): SslLocalVelocity {
  const obj: Unchecked<SslLocalVelocity> = { forward: null, left: null, turn: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 13) obj.forward = pbf.readFloat();
    else if (field === 21) obj.left = pbf.readFloat();
    else if (field === 29) obj.turn = pbf.readFloat();
    else pbf.skipUnknownField();
  }
  requiredField(obj.forward, "forward");
  requiredField(obj.left, "left");
  requiredField(obj.turn, "turn");
  return obj as SslLocalVelocity;
}

export function writeSslLocalVelocity(obj: Written<SslLocalVelocity>, pbf: PbfWriter): void {
  if (obj.forward != null) pbf.writeFloatField(1, obj.forward);
  if (obj.left != null) pbf.writeFloatField(2, obj.left);
  if (obj.turn != null) pbf.writeFloatField(3, obj.turn);
}

export interface SslSimulatorCommand {
  teleports: SslTeleports | null;
}

export function readSslSimulatorCommand(pbf: StrictReader, end: number): SslSimulatorCommand {
  const obj: Unchecked<SslSimulatorCommand> = { teleports: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 10) obj.teleports = readSslTeleports(pbf, pbf.enter());
    else pbf.skipUnknownField();
  }
  return obj as SslSimulatorCommand;
}

export function writeSslSimulatorCommand(obj: Written<SslSimulatorCommand>, pbf: PbfWriter): void {
  if (obj.teleports != null) pbf.writeMessage(1, writeSslTeleports, obj.teleports);
}

export interface SslTeleports {
  ball: SslBallTeleport | null;
  robots: SslRobotTeleport[];
}

export function readSslTeleports(pbf: StrictReader, end: number): SslTeleports {
  const obj: Unchecked<SslTeleports> = { ball: null, robots: [] };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 10) obj.ball = readSslBallTeleport(pbf, pbf.enter());
    else if (field === 18) obj.robots.push(readSslRobotTeleport(pbf, pbf.enter()));
    else pbf.skipUnknownField();
  }
  return obj as SslTeleports;
}

export function writeSslTeleports(obj: Written<SslTeleports>, pbf: PbfWriter): void {
  if (obj.ball != null) pbf.writeMessage(1, writeSslBallTeleport, obj.ball);
  for (const item of obj.robots) pbf.writeMessage(2, writeSslRobotTeleport, item);
}

export interface SslBallTeleport {
  x: number | null;
  y: number | null;
  vx: number | null;
  vy: number | null;
}

export function readSslBallTeleport(pbf: StrictReader, end: number): SslBallTeleport {
  const obj: Unchecked<SslBallTeleport> = { x: null, y: null, vx: null, vy: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 13) obj.x = pbf.readFloat();
    else if (field === 21) obj.y = pbf.readFloat();
    else if (field === 37) obj.vx = pbf.readFloat();
    else if (field === 45) obj.vy = pbf.readFloat();
    else pbf.skipUnknownField();
  }
  return obj as SslBallTeleport;
}

export function writeSslBallTeleport(obj: Written<SslBallTeleport>, pbf: PbfWriter): void {
  if (obj.x != null) pbf.writeFloatField(1, obj.x);
  if (obj.y != null) pbf.writeFloatField(2, obj.y);
  if (obj.vx != null) pbf.writeFloatField(4, obj.vx);
  if (obj.vy != null) pbf.writeFloatField(5, obj.vy);
}

export interface SslRobotTeleport {
  robotId: SslTeleportId;
  x: number | null;
  y: number | null;
  heading: number | null;
  present: boolean | null;
}

export function readSslRobotTeleport(pbf: StrictReader, end: number): SslRobotTeleport {
  const obj: Unchecked<SslRobotTeleport> = {
    robotId: null,
    x: null,
    y: null,
    heading: null,
    present: null,
  };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 10) obj.robotId = readSslTeleportId(pbf, pbf.enter());
    else if (field === 21) obj.x = pbf.readFloat();
    else if (field === 29) obj.y = pbf.readFloat();
    else if (field === 37) obj.heading = pbf.readFloat();
    else if (field === 64) obj.present = pbf.readBoolean();
    else pbf.skipUnknownField();
  }
  requiredField(obj.robotId, "robot id");
  return obj as SslRobotTeleport;
}

export function writeSslRobotTeleport(obj: Written<SslRobotTeleport>, pbf: PbfWriter): void {
  if (obj.robotId != null) pbf.writeMessage(1, writeSslTeleportId, obj.robotId);
  if (obj.x != null) pbf.writeFloatField(2, obj.x);
  if (obj.y != null) pbf.writeFloatField(3, obj.y);
  if (obj.heading != null) pbf.writeFloatField(4, obj.heading);
  if (obj.present != null) pbf.writeBooleanField(8, obj.present);
}

export interface SslTeleportId {
  id: number | null;
  team: number | null;
}

export function readSslTeleportId(pbf: StrictReader, end: number): SslTeleportId {
  const obj: Unchecked<SslTeleportId> = { id: null, team: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 8) obj.id = pbf.readVarint();
    else if (field === 16) obj.team = pbf.readVarint();
    else pbf.skipUnknownField();
  }
  return obj as SslTeleportId;
}

export function writeSslTeleportId(obj: Written<SslTeleportId>, pbf: PbfWriter): void {
  if (obj.id != null) pbf.writeVarintField(1, obj.id);
  if (obj.team != null) pbf.writeVarintField(2, obj.team);
}
