/**
 * Forestall as a library: the match loop, the opponent's model, and the parts that a team's own
 * policy or codec is written against. Units are metres, seconds and radians.
 *
 * @module
 */

// The match loop.
export { Pipeline, type PipelineOptions, type Tick } from "./src/runtime/pipeline.ts";
export { InlineRadio } from "./hardware/inline_radio.ts";
export { type Radio, type RadioOptions, type RadioStatus, startRadio } from "./hardware/radio.ts";
export { RadioEmulator } from "./hardware/emulated/radio_emulator.ts";
export { type Clock, steadyClock } from "./src/core/clock.ts";
export { Refusal } from "./src/core/refusal.ts";

// The league's packets and logs.
export type { Datagram } from "./src/league/messages.ts";
export { DEFAULT_ADDRESSES } from "./src/league/address.ts";
export { listen } from "./src/league/receiver.ts";
export { readLog } from "./src/league/logs/log_reader.ts";
export { writeLog } from "./src/league/logs/log_writer.ts";
export { decodeVision, encodeVision } from "./src/league/packets/vision.ts";
export { decodeTracker, encodeTracker } from "./src/league/packets/tracker.ts";
export { decodeReferee, encodeReferee } from "./src/league/packets/referee.ts";
export { encodeSimulatorCommand } from "./src/league/packets/simulator.ts";
export { LogTicks } from "./src/world/logs/log_ticks.ts";
export type {
  BallState,
  GameState,
  Phase,
  RobotState,
  Stage,
  WorldState,
} from "./src/game/state.ts";

// Kicks, models and forecasts.
export type { Episode, RecordedKick } from "./src/kicks/episode.ts";
export { readEpisodes, readKicks } from "./src/kicks/log_episodes.ts";
export { addEpisodes, type Model } from "./src/model/model.ts";
export { learnFromLogs } from "./src/model/learn_logs.ts";
export { readModel, writeModel } from "./src/model/file/model_file.ts";
export {
  type Forecast,
  type KickOption,
  namedOption,
  reasonInWords,
} from "./src/forecast/forecast.ts";
export type { ActionPrediction } from "./src/relations/actions.ts";
export type { AdviceMessage } from "./src/runtime/advice/advice_message.ts";
export type { ForecastMessage } from "./src/runtime/forecast_message.ts";

// The papers' methods, on points and arrays of your own.
export {
  type Disc,
  type MovingPoint,
  qtc,
  type QtcRelation,
  rcc5,
  type Rcc5Relation,
  starSector,
} from "./src/relations/calculi/named_relations.ts";
export type { Rectangle } from "./src/core/rectangle.ts";
export {
  cluster,
  type Clustering,
  type PlainPlay,
  setDistance,
  setDistances,
} from "./src/plays/plain_plays.ts";

// A team's own strategy.
export type {
  AnyPolicy,
  Cover,
  Kick,
  Order,
  OwnRobot,
  Policy,
  PolicyAnswer,
  Situation,
} from "./src/team/policy.ts";
export type { Drawing, Ink } from "./src/core/drawing.ts";
export type { GivenOrder } from "./src/team/answer/given_order.ts";
export { BasePolicy } from "./src/team/base/base_policy.ts";
export { kickBall, receiveBall, type Strike } from "./src/team/skills.ts";
export type { Field } from "./src/game/field.ts";
export type { Vec } from "./src/core/vec.ts";

// A team's own radio format.
export type {
  Codec,
  CodecCommand,
  CodecFactory,
  HeardCommand,
  RadioFrame,
  Reply,
  RobotSide,
} from "./firmware-protocol/codec.ts";
export type { RobotCommand, RobotFeedback, RobotLimits, RobotProfile } from "./src/game/robot.ts";
