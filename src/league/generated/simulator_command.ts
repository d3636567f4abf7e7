// Generated from ../proto/simulator_command.proto by tools/build_protobuf.ts. Do not edit.
import type { PbfWriter } from "pbf";
import type { Written } from "../packets/wire.ts";

export interface SslRobotControl {
  commands: SslRobotCommand[];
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

export function writeSslMove(obj: Written<SslMove>, pbf: PbfWriter): void {
  if (obj.local != null) pbf.writeMessage(2, writeSslLocalVelocity, obj.local);
}

export interface SslLocalVelocity {
  forward: number;
  left: number;
  turn: number;
}

export function writeSslLocalVelocity(obj: Written<SslLocalVelocity>, pbf: PbfWriter): void {
  if (obj.forward != null) pbf.writeFloatField(1, obj.forward);
  if (obj.left != null) pbf.writeFloatField(2, obj.left);
  if (obj.turn != null) pbf.writeFloatField(3, obj.turn);
}

export interface SslSimulatorCommand {
  teleports: SslTeleports | null;
}

export function writeSslSimulatorCommand(obj: Written<SslSimulatorCommand>, pbf: PbfWriter): void {
  if (obj.teleports != null) pbf.writeMessage(1, writeSslTeleports, obj.teleports);
}

export interface SslTeleports {
  ball: SslBallTeleport | null;
  robots: SslRobotTeleport[];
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

export function writeSslTeleportId(obj: Written<SslTeleportId>, pbf: PbfWriter): void {
  if (obj.id != null) pbf.writeVarintField(1, obj.id);
  if (obj.team != null) pbf.writeVarintField(2, obj.team);
}
