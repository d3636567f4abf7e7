// Generated from ../proto/team_port.proto by tools/build_protobuf.ts. Do not edit.
import type { PbfWriter } from "pbf";
import { requiredField } from "../packets/wire.ts";
import type { StrictReader, Unchecked, Written } from "../packets/wire.ts";

export interface SslRegistration {
  name: string;
  signature: SslSignature | null;
  colour: number | null;
}

export function readSslRegistration(pbf: StrictReader, end: number): SslRegistration {
  const obj: Unchecked<SslRegistration> = { name: null, signature: null, colour: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 10) obj.name = pbf.readString();
    else if (field === 18) obj.signature = readSslSignature(pbf, pbf.enter());
    else if (field === 24) obj.colour = pbf.readVarint();
    else pbf.skipUnknownField();
  }
  requiredField(obj.name, "name");
  return obj as SslRegistration;
}

export function writeSslRegistration(obj: Written<SslRegistration>, pbf: PbfWriter): void {
  if (obj.name != null) pbf.writeStringField(1, obj.name);
  if (obj.signature != null) pbf.writeMessage(2, writeSslSignature, obj.signature);
  if (obj.colour != null) pbf.writeVarintField(3, obj.colour);
}

export interface SslTeamRequest {
  signature: SslSignature | null;
  keeper: number | null;
  substitution: boolean | null;
  ping: boolean | null;
}

export function readSslTeamRequest(pbf: StrictReader, end: number): SslTeamRequest {
  const obj: Unchecked<SslTeamRequest> = {
    signature: null,
    keeper: null,
    substitution: null,
    ping: null,
  };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 10) obj.signature = readSslSignature(pbf, pbf.enter());
    else if (field === 16) obj.keeper = pbf.readVarint(true);
    else if (field === 32) obj.substitution = pbf.readBoolean();
    else if (field === 40) obj.ping = pbf.readBoolean();
    else pbf.skipUnknownField();
  }
  return obj as SslTeamRequest;
}

export function writeSslTeamRequest(obj: Written<SslTeamRequest>, pbf: PbfWriter): void {
  if (obj.signature != null) pbf.writeMessage(1, writeSslSignature, obj.signature);
  if (obj.keeper != null) pbf.writeVarintField(2, obj.keeper);
  if (obj.substitution != null) pbf.writeBooleanField(4, obj.substitution);
  if (obj.ping != null) pbf.writeBooleanField(5, obj.ping);
}

export interface SslSignature {
  token: string;
  value: Uint8Array;
}

export function readSslSignature(pbf: StrictReader, end: number): SslSignature {
  const obj: Unchecked<SslSignature> = { token: null, value: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 10) obj.token = pbf.readString();
    else if (field === 18) obj.value = pbf.readBytes();
    else pbf.skipUnknownField();
  }
  requiredField(obj.token, "token");
  requiredField(obj.value, "value");
  return obj as SslSignature;
}

export function writeSslSignature(obj: Written<SslSignature>, pbf: PbfWriter): void {
  if (obj.token != null) pbf.writeStringField(1, obj.token);
  if (obj.value != null) pbf.writeBytesField(2, obj.value);
}

export interface SslControllerMessage {
  reply: SslControllerReply;
}

export function readSslControllerMessage(pbf: StrictReader, end: number): SslControllerMessage {
  const obj: Unchecked<SslControllerMessage> = { reply: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 10) obj.reply = readSslControllerReply(pbf, pbf.enter());
    else pbf.skipUnknownField();
  }
  requiredField(obj.reply, "reply");
  return obj as SslControllerMessage;
}

export function writeSslControllerMessage(
  obj: Written<SslControllerMessage>,
  pbf: PbfWriter,
): void {
  if (obj.reply != null) pbf.writeMessage(1, writeSslControllerReply, obj.reply);
}

export interface SslControllerReply {
  status: number;
  reason: string | null;
  token: string | null;
}

export function readSslControllerReply(pbf: StrictReader, end: number): SslControllerReply {
  const obj: Unchecked<SslControllerReply> = { status: null, reason: null, token: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 8) obj.status = pbf.readVarint();
    else if (field === 18) obj.reason = pbf.readString();
    else if (field === 26) obj.token = pbf.readString();
    else pbf.skipUnknownField();
  }
  requiredField(obj.status, "status");
  return obj as SslControllerReply;
}

export function writeSslControllerReply(obj: Written<SslControllerReply>, pbf: PbfWriter): void {
  if (obj.status != null) pbf.writeVarintField(1, obj.status);
  if (obj.reason != null) pbf.writeStringField(2, obj.reason);
  if (obj.token != null) pbf.writeStringField(3, obj.token);
}
