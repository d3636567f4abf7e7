// Generated from ../proto/simulator_answer.proto by tools/build_protobuf.ts. Do not edit.
import { requiredField } from "../packets/wire.ts";
import type { StrictReader, Unchecked } from "../packets/wire.ts";

export interface SslSimulatorAnswer {
  errors: SslSimulatorError[];
  feedback: SslSimulatorFeedback[];
}

export function readSslSimulatorAnswer(pbf: StrictReader, end: number): SslSimulatorAnswer {
  const obj: Unchecked<SslSimulatorAnswer> = { errors: [], feedback: [] };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 10) obj.errors.push(readSslSimulatorError(pbf, pbf.enter()));
    else if (field === 18) obj.feedback.push(readSslSimulatorFeedback(pbf, pbf.enter()));
    else pbf.skipUnknownField();
  }
  return obj as SslSimulatorAnswer;
}

export interface SslSimulatorError {
  code: string | null;
  message: string | null;
}

export function readSslSimulatorError(pbf: StrictReader, end: number): SslSimulatorError {
  const obj: Unchecked<SslSimulatorError> = { code: null, message: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 10) obj.code = pbf.readString();
    else if (field === 18) obj.message = pbf.readString();
    else pbf.skipUnknownField();
  }
  return obj as SslSimulatorError;
}

export interface SslSimulatorFeedback {
  robotId: number;
  hasBall: boolean | null;
}

export function readSslSimulatorFeedback(pbf: StrictReader, end: number): SslSimulatorFeedback {
  const obj: Unchecked<SslSimulatorFeedback> = { robotId: null, hasBall: null };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 8) obj.robotId = pbf.readVarint();
    else if (field === 16) obj.hasBall = pbf.readBoolean();
    else pbf.skipUnknownField();
  }
  requiredField(obj.robotId, "robot id");
  return obj as SslSimulatorFeedback;
}
