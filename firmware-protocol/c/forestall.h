/* The Forestall protocol for firmware: C99, no allocation and no floating point.
 * ../README.md is the specification. */
#ifndef FORESTALL_H
#define FORESTALL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define FS_VERSION 1
#define FS_ROBOT_COUNT 16
#define FS_ROBOT_TIMEOUT_MS 250
/* The longest frame on the wire, with both of its zeros. */
#define FS_MAX_FRAME 127

#define FS_UNKNOWN_BATTERY 0xFFFF
#define FS_UNKNOWN_CHARGE 0xFF

typedef enum {
  FS_FOREIGN = 0, /* a sound frame of another version; answer it with FS_WELCOME */
  FS_HELLO = 1,
  FS_WELCOME = 2,
  FS_COMMANDS = 3,
  FS_RECEIPT = 4,
  FS_FEEDBACK = 5
} fs_type;

typedef struct {
  uint8_t id;
  int32_t forward;  /* mm/s */
  int32_t left;     /* mm/s */
  int32_t turn;     /* mrad/s, counter-clockwise */
  int32_t kick;     /* mm/s; 0 for no kick */
  uint8_t dribbler; /* 0 to 15 */
  bool chip;
  bool charge;
} fs_command;

typedef struct {
  uint8_t sequence;
  uint8_t channel;
  uint16_t stamp; /* ms on the laptop's clock */
  uint8_t period; /* ms */
  uint16_t stops; /* bit n: robot n must stop */
  uint8_t count;
  fs_command entries[FS_ROBOT_COUNT];
} fs_commands;

typedef struct {
  uint8_t id;
  bool has_sensor;
  bool has_ball;
  uint16_t battery; /* 10 mV, or FS_UNKNOWN_BATTERY */
  uint8_t charge;   /* per cent, or FS_UNKNOWN_CHARGE */
} fs_feedback;

typedef struct {
  fs_type type;
  union {
    uint8_t version;  /* FS_FOREIGN */
    uint8_t channel;  /* FS_HELLO, FS_WELCOME */
    uint8_t sequence; /* FS_RECEIPT */
    fs_commands commands;
    fs_feedback feedback;
  } as;
} fs_message;

/* Start it zeroed. */
typedef struct {
  uint8_t stuffed[FS_MAX_FRAME - 2];
  uint8_t length;
} fs_decoder;

/* Start it zeroed. */
typedef struct {
  bool started;
  uint16_t quickest;
  uint16_t late_frames;
  uint8_t timely_frames;
} fs_late_filter;

/* Takes one byte. Returns true when it completes a sound message. After false, *message means
 * nothing. */
bool fs_decode(fs_decoder *decoder, uint8_t byte, fs_message *message);

/* Returns the frame's length, or 0 for a message with an unknown type, an id above 15 or a robot
 * named twice. Values out of range are clamped. */
size_t fs_encode(const fs_message *message, uint8_t frame[FS_MAX_FRAME]);

/* Call it for every command frame. If it returns true, pass on only the frame's stops. */
bool fs_is_late(fs_late_filter *filter, const fs_commands *commands, uint32_t now_ms);

#ifdef __cplusplus
}
#endif

#endif
