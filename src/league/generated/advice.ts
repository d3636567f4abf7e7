// Generated from ../proto/advice.proto by tools/build_protobuf.ts. Do not edit.
import type { PbfWriter } from "pbf";
import { requiredField } from "../packets/wire.ts";
import type { StrictReader, Unchecked, Written } from "../packets/wire.ts";

export interface Advice {
  version: number;
  time: number;
  restart: string | null;
  start: number | null;
  kicked: boolean;
  play: number | null;
  receiver: number | null;
  reception: number[];
  confidence: number;
  abstains: boolean;
  spot: number[];
  kicker: number | null;
  kickerProbability: number;
  kickTime: number | null;
  options: AdviceOption[];
  reasons: AdviceReason[];
  counter: AdviceCover[];
  struck: number | null;
}

export function readAdvice(pbf: StrictReader, end: number): Advice {
  const obj: Unchecked<Advice> = {
    version: null,
    time: null,
    restart: null,
    start: null,
    kicked: null,
    play: null,
    receiver: null,
    reception: [],
    confidence: null,
    abstains: null,
    spot: [],
    kicker: null,
    kickerProbability: null,
    kickTime: null,
    options: [],
    reasons: [],
    counter: [],
    struck: null,
  };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 8) obj.version = pbf.readVarint();
    else if (field === 17) obj.time = pbf.readDouble();
    else if (field === 26) obj.restart = pbf.readString();
    else if (field === 33) obj.start = pbf.readDouble();
    else if (field === 40) obj.kicked = pbf.readBoolean();
    else if (field === 48) obj.play = pbf.readVarint();
    else if (field === 56) obj.receiver = pbf.readVarint();
    else if (field === 65) pbf.readPackedDouble(obj.reception);
    else if (field === 73) obj.confidence = pbf.readDouble();
    else if (field === 80) obj.abstains = pbf.readBoolean();
    else if (field === 89) pbf.readPackedDouble(obj.spot);
    else if (field === 96) obj.kicker = pbf.readVarint();
    else if (field === 105) obj.kickerProbability = pbf.readDouble();
    else if (field === 113) obj.kickTime = pbf.readDouble();
    else if (field === 122) obj.options.push(readAdviceOption(pbf, pbf.enter()));
    else if (field === 130) obj.reasons.push(readAdviceReason(pbf, pbf.enter()));
    else if (field === 138) obj.counter.push(readAdviceCover(pbf, pbf.enter()));
    else if (field === 145) obj.struck = pbf.readDouble();
    else pbf.skipUnknownField();
  }
  requiredField(obj.version, "version");
  requiredField(obj.time, "time");
  requiredField(obj.kicked, "kicked");
  requiredField(obj.confidence, "confidence");
  requiredField(obj.abstains, "abstains");
  requiredField(obj.kickerProbability, "kicker probability");
  return obj as Advice;
}

export function writeAdvice(obj: Written<Advice>, pbf: PbfWriter): void {
  if (obj.version != null) pbf.writeVarintField(1, obj.version);
  if (obj.time != null) pbf.writeDoubleField(2, obj.time);
  if (obj.restart != null) pbf.writeStringField(3, obj.restart);
  if (obj.start != null) pbf.writeDoubleField(4, obj.start);
  if (obj.kicked != null) pbf.writeBooleanField(5, obj.kicked);
  if (obj.play != null) pbf.writeVarintField(6, obj.play);
  if (obj.receiver != null) pbf.writeVarintField(7, obj.receiver);
  for (const item of obj.reception) pbf.writeDoubleField(8, item);
  if (obj.confidence != null) pbf.writeDoubleField(9, obj.confidence);
  if (obj.abstains != null) pbf.writeBooleanField(10, obj.abstains);
  for (const item of obj.spot) pbf.writeDoubleField(11, item);
  if (obj.kicker != null) pbf.writeVarintField(12, obj.kicker);
  if (obj.kickerProbability != null) pbf.writeDoubleField(13, obj.kickerProbability);
  if (obj.kickTime != null) pbf.writeDoubleField(14, obj.kickTime);
  for (const item of obj.options) pbf.writeMessage(15, writeAdviceOption, item);
  for (const item of obj.reasons) pbf.writeMessage(16, writeAdviceReason, item);
  for (const item of obj.counter) pbf.writeMessage(17, writeAdviceCover, item);
  if (obj.struck != null) pbf.writeDoubleField(18, obj.struck);
}

export interface AdviceCover {
  robot: number;
  point: number[];
  by: number;
  job: string;
  receiver: number | null;
  position: number[];
  heading: number;
}

export function readAdviceCover(pbf: StrictReader, end: number): AdviceCover {
  const obj: Unchecked<AdviceCover> = {
    robot: null,
    point: [],
    by: null,
    job: null,
    receiver: null,
    position: [],
    heading: null,
  };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 8) obj.robot = pbf.readVarint();
    else if (field === 17) pbf.readPackedDouble(obj.point);
    else if (field === 25) obj.by = pbf.readDouble();
    else if (field === 34) obj.job = pbf.readString();
    else if (field === 40) obj.receiver = pbf.readVarint();
    else if (field === 49) pbf.readPackedDouble(obj.position);
    else if (field === 57) obj.heading = pbf.readDouble();
    else pbf.skipUnknownField();
  }
  requiredField(obj.robot, "robot");
  requiredField(obj.by, "by");
  requiredField(obj.job, "job");
  requiredField(obj.heading, "heading");
  return obj as AdviceCover;
}

export function writeAdviceCover(obj: Written<AdviceCover>, pbf: PbfWriter): void {
  if (obj.robot != null) pbf.writeVarintField(1, obj.robot);
  for (const item of obj.point) pbf.writeDoubleField(2, item);
  if (obj.by != null) pbf.writeDoubleField(3, obj.by);
  if (obj.job != null) pbf.writeStringField(4, obj.job);
  if (obj.receiver != null) pbf.writeVarintField(5, obj.receiver);
  for (const item of obj.position) pbf.writeDoubleField(6, item);
  if (obj.heading != null) pbf.writeDoubleField(7, obj.heading);
}

export interface AdviceOption {
  receiver: number | null;
  probability: number;
  reception: number[];
  receptionTime: number;
  chip: number;
  landing: number[];
}

export function readAdviceOption(pbf: StrictReader, end: number): AdviceOption {
  const obj: Unchecked<AdviceOption> = {
    receiver: null,
    probability: null,
    reception: [],
    receptionTime: null,
    chip: null,
    landing: [],
  };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 8) obj.receiver = pbf.readVarint();
    else if (field === 17) obj.probability = pbf.readDouble();
    else if (field === 25) pbf.readPackedDouble(obj.reception);
    else if (field === 33) obj.receptionTime = pbf.readDouble();
    else if (field === 41) obj.chip = pbf.readDouble();
    else if (field === 49) pbf.readPackedDouble(obj.landing);
    else pbf.skipUnknownField();
  }
  requiredField(obj.probability, "probability");
  requiredField(obj.receptionTime, "reception time");
  requiredField(obj.chip, "chip");
  return obj as AdviceOption;
}

export function writeAdviceOption(obj: Written<AdviceOption>, pbf: PbfWriter): void {
  if (obj.receiver != null) pbf.writeVarintField(1, obj.receiver);
  if (obj.probability != null) pbf.writeDoubleField(2, obj.probability);
  for (const item of obj.reception) pbf.writeDoubleField(3, item);
  if (obj.receptionTime != null) pbf.writeDoubleField(4, obj.receptionTime);
  if (obj.chip != null) pbf.writeDoubleField(5, obj.chip);
  for (const item of obj.landing) pbf.writeDoubleField(6, item);
}

export interface AdviceReason {
  cue: string;
  weight: number;
  receiver: number | null;
  probability: number;
}

export function readAdviceReason(pbf: StrictReader, end: number): AdviceReason {
  const obj: Unchecked<AdviceReason> = {
    cue: null,
    weight: null,
    receiver: null,
    probability: null,
  };
  let field;
  while ((field = pbf.nextField(end))) {
    if (field === 10) obj.cue = pbf.readString();
    else if (field === 17) obj.weight = pbf.readDouble();
    else if (field === 24) obj.receiver = pbf.readVarint();
    else if (field === 33) obj.probability = pbf.readDouble();
    else pbf.skipUnknownField();
  }
  requiredField(obj.cue, "cue");
  requiredField(obj.weight, "weight");
  requiredField(obj.probability, "probability");
  return obj as AdviceReason;
}

export function writeAdviceReason(obj: Written<AdviceReason>, pbf: PbfWriter): void {
  if (obj.cue != null) pbf.writeStringField(1, obj.cue);
  if (obj.weight != null) pbf.writeDoubleField(2, obj.weight);
  if (obj.receiver != null) pbf.writeVarintField(3, obj.receiver);
  if (obj.probability != null) pbf.writeDoubleField(4, obj.probability);
}
