#include "forestall.h"

enum {
  CHECKSUM_LENGTH = 4,
  COMMANDS_HEADER_LENGTH = 8,
  ENTRY_LENGTH = 7,
  FEEDBACK_LENGTH = 6,

  SPEED_UNIT = 2, /* mm/s */
  SPEED_BITS = 13,
  TURN_UNIT = 10, /* mrad/s */
  TURN_BITS = 12,
  KICK_UNIT = 40, /* mm/s */
  FULL_DRIBBLER = 15,
  FULL_CHARGE = 100,
  CHIP_FLAG = 2,
  CHARGE_FLAG = 1,
  SENSOR_FLAG = 2,
  BALL_FLAG = 1,

  PERIODS_ALLOWED = 2,
  MOST_EARLY_MS = 1000,
  DRIFT_FRAMES = 50,
  RESTART_FRAMES = 300
};

static uint32_t crc32(const uint8_t *bytes, size_t length) {
  uint32_t crc = 0xFFFFFFFFUL;
  for (size_t index = 0; index < length; index++) {
    crc ^= bytes[index];
    for (int bit = 0; bit < 8; bit++) crc = (crc & 1) ? (crc >> 1) ^ 0xEDB88320UL : crc >> 1;
  }
  return ~crc;
}

static uint32_t get(const uint8_t *bytes, int length) {
  uint32_t value = 0;
  for (int index = 0; index < length; index++) value = value << 8 | bytes[index];
  return value;
}

/* Writes the low `length` bytes of the value, and returns the place after them. */
static uint8_t *put(uint8_t *at, uint32_t value, int length) {
  while (length-- > 0) *at++ = (uint8_t)(value >> (8 * length));
  return at;
}

static int32_t clamp(int32_t value, int32_t low, int32_t high) {
  return value < low ? low : value > high ? high : value;
}

/* The low `bits` bits, read as two's complement. */
static int32_t from_field(uint32_t field, int bits) {
  const int32_t sign = (int32_t)1 << (bits - 1);
  const int32_t value = (int32_t)(field & (uint32_t)(2 * sign - 1));
  return value < sign ? value : value - 2 * sign;
}

static uint32_t to_field(int32_t value, int bits) {
  const int32_t most = ((int32_t)1 << (bits - 1)) - 1;
  return (uint32_t)clamp(value, -most, most) & (uint32_t)(2 * most + 1);
}

static bool names_each_robot_once(const fs_commands *commands) {
  uint32_t named = commands->stops;
  if (commands->count > FS_ROBOT_COUNT) return false;
  for (int index = 0; index < commands->count; index++) {
    const uint8_t id = commands->entries[index].id;
    if (id >= FS_ROBOT_COUNT || (named >> id & 1)) return false;
    named |= (uint32_t)1 << id;
  }
  return true;
}

static void read_entry(const uint8_t *entry, fs_command *command) {
  const uint32_t word = get(entry + 2, 4);
  command->id = entry[0] >> 4;
  command->dribbler = entry[0] & 0xF;
  command->kick = (int32_t)entry[1] * KICK_UNIT;
  command->forward = from_field(word >> 19, SPEED_BITS) * SPEED_UNIT;
  command->left = from_field(word >> 6, SPEED_BITS) * SPEED_UNIT;
  command->turn = from_field(word << 6 | entry[6] >> 2, TURN_BITS) * TURN_UNIT;
  command->chip = (entry[6] & CHIP_FLAG) != 0;
  command->charge = (entry[6] & CHARGE_FLAG) != 0;
}

static uint8_t *write_entry(uint8_t *at, const fs_command *command) {
  const uint32_t forward = to_field(command->forward / SPEED_UNIT, SPEED_BITS);
  const uint32_t left = to_field(command->left / SPEED_UNIT, SPEED_BITS);
  const uint32_t turn = to_field(command->turn / TURN_UNIT, TURN_BITS);
  const uint32_t flags = (command->chip ? CHIP_FLAG : 0) | (command->charge ? CHARGE_FLAG : 0);
  *at++ = (uint8_t)(command->id << 4 | clamp(command->dribbler, 0, FULL_DRIBBLER));
  *at++ = (uint8_t)((clamp(command->kick, 0, 0xFF * KICK_UNIT) + KICK_UNIT / 2) / KICK_UNIT);
  at = put(at, forward << 19 | left << 6 | turn >> 6, 4);
  return put(at, turn << 2 | flags, 1);
}

static bool read_commands(const uint8_t *body, size_t length, fs_commands *commands) {
  if (length < COMMANDS_HEADER_LENGTH) return false;
  if ((length - COMMANDS_HEADER_LENGTH) % ENTRY_LENGTH != 0) return false;
  commands->sequence = body[1];
  commands->channel = body[2];
  commands->stamp = (uint16_t)get(body + 3, 2);
  commands->period = body[5];
  commands->stops = (uint16_t)get(body + 6, 2);
  commands->count = 0;
  /* The decoder's buffer holds no more than FS_ROBOT_COUNT entries. */
  for (size_t at = COMMANDS_HEADER_LENGTH; at < length; at += ENTRY_LENGTH) {
    read_entry(body + at, &commands->entries[commands->count++]);
  }
  return names_each_robot_once(commands);
}

static uint8_t *write_commands(uint8_t *at, const fs_commands *commands) {
  if (!names_each_robot_once(commands)) return NULL;
  *at++ = commands->sequence;
  *at++ = commands->channel;
  at = put(at, commands->stamp, 2);
  *at++ = commands->period;
  at = put(at, commands->stops, 2);
  for (int index = 0; index < commands->count; index++) {
    at = write_entry(at, &commands->entries[index]);
  }
  return at;
}

static bool read_feedback(const uint8_t *body, size_t length, fs_feedback *feedback) {
  if (length != FEEDBACK_LENGTH || body[1] >= FS_ROBOT_COUNT) return false;
  feedback->id = body[1];
  feedback->has_sensor = (body[2] & SENSOR_FLAG) != 0;
  feedback->has_ball = feedback->has_sensor && (body[2] & BALL_FLAG) != 0;
  feedback->battery = (uint16_t)get(body + 3, 2);
  feedback->charge = body[5] > FULL_CHARGE ? FS_UNKNOWN_CHARGE : body[5];
  return true;
}

static uint8_t *write_feedback(uint8_t *at, const fs_feedback *feedback) {
  const uint8_t charge = feedback->charge;
  if (feedback->id >= FS_ROBOT_COUNT) return NULL;
  *at++ = feedback->id;
  *at++ = feedback->has_sensor ? SENSOR_FLAG | (feedback->has_ball ? BALL_FLAG : 0) : 0;
  at = put(at, feedback->battery, 2);
  *at++ = charge == FS_UNKNOWN_CHARGE ? charge : (uint8_t)clamp(charge, 0, FULL_CHARGE);
  return at;
}

static bool read_body(const uint8_t *body, size_t length, fs_message *message) {
  if (body[0] >> 4 != FS_VERSION) {
    message->type = FS_FOREIGN;
    message->as.version = body[0] >> 4;
    return true;
  }
  switch (body[0] & 0xF) {
    case FS_HELLO:
    case FS_WELCOME:
      message->type = (fs_type)(body[0] & 0xF);
      message->as.channel = body[1];
      return length == 2;
    case FS_RECEIPT:
      message->type = FS_RECEIPT;
      message->as.sequence = body[1];
      return length == 2;
    case FS_COMMANDS:
      message->type = FS_COMMANDS;
      return read_commands(body, length, &message->as.commands);
    case FS_FEEDBACK:
      message->type = FS_FEEDBACK;
      return read_feedback(body, length, &message->as.feedback);
    default:
      return false;
  }
}

/* Returns the place after the body, or NULL if the message cannot be sent. */
static uint8_t *write_body(uint8_t *at, const fs_message *message) {
  *at++ = (uint8_t)(FS_VERSION << 4 | message->type);
  switch (message->type) {
    case FS_HELLO:
    case FS_WELCOME:
      return put(at, message->as.channel, 1);
    case FS_RECEIPT:
      return put(at, message->as.sequence, 1);
    case FS_COMMANDS:
      return write_commands(at, &message->as.commands);
    case FS_FEEDBACK:
      return write_feedback(at, &message->as.feedback);
    default:
      return NULL;
  }
}

bool fs_decode(fs_decoder *decoder, uint8_t byte, fs_message *message) {
  uint8_t *const stuffed = decoder->stuffed;
  const size_t length = decoder->length;
  if (byte != 0) {
    if (length < sizeof decoder->stuffed) stuffed[length] = byte;
    if (length <= sizeof decoder->stuffed) decoder->length++;
    return false;
  }
  decoder->length = 0;
  if (length <= 1 + CHECKSUM_LENGTH || length > sizeof decoder->stuffed) return false;

  size_t zero = 0;
  while (zero < length) {
    const uint8_t distance = stuffed[zero];
    stuffed[zero] = 0;
    zero += distance;
  }
  const uint8_t *const body = stuffed + 1;
  const size_t body_length = length - 1 - CHECKSUM_LENGTH;
  return zero == length && get(body + body_length, CHECKSUM_LENGTH) == crc32(body, body_length) &&
         read_body(body, body_length, message);
}

size_t fs_encode(const fs_message *message, uint8_t frame[FS_MAX_FRAME]) {
  uint8_t *const body = frame + 2;
  uint8_t *end = write_body(body, message);
  if (end == NULL) return 0;
  end = put(end, crc32(body, (size_t)(end - body)), CHECKSUM_LENGTH);
  frame[0] = frame[1] = *end = 0;

  const uint8_t *next_zero = end;
  for (uint8_t *at = end - 1; at > frame; at--) {
    if (*at != 0) continue;
    *at = (uint8_t)(next_zero - at);
    next_zero = at;
  }
  return (size_t)(end - frame) + 1;
}

bool fs_is_late(fs_late_filter *filter, const fs_commands *commands, uint32_t now_ms) {
  const uint16_t journey = (uint16_t)(now_ms - commands->stamp);
  if (!filter->started || filter->late_frames >= RESTART_FRAMES) filter->quickest = journey;
  filter->started = true;
  const int32_t lag = from_field((uint32_t)journey - filter->quickest, 16);
  if (lag > PERIODS_ALLOWED * commands->period || lag < -MOST_EARLY_MS) {
    filter->late_frames++;
    return true;
  }
  filter->late_frames = 0;
  filter->timely_frames = (uint8_t)((filter->timely_frames + 1) % DRIFT_FRAMES);
  if (lag <= 0) filter->quickest = journey;
  else if (filter->timely_frames == 0) filter->quickest++;
  return false;
}
