/* Decodes standard input with the C reference. Each message becomes a line of JSON: its fields,
 * then its frame as the C encoder writes it. With an argument, speeds are multiplied by it before
 * encoding, to reach the encoder's limits. */
#include <stdio.h>
#include <stdlib.h>

#include "../../firmware-protocol/c/forestall.h"

/* The time at which frame number n arrives. */
#define ARRIVAL_STEP_MS 10

static void print_commands(fs_commands *commands, bool late, int factor) {
  printf(",%d,%d,%d,%d,%d,%d", commands->sequence, commands->channel, commands->stamp,
         commands->period, commands->stops, late);
  for (int index = 0; index < commands->count; index++) {
    fs_command *entry = &commands->entries[index];
    printf(",%d,%ld,%ld,%ld,%ld,%d,%d,%d", entry->id, (long)entry->forward, (long)entry->left,
           (long)entry->turn, (long)entry->kick, entry->dribbler, entry->chip, entry->charge);
    entry->forward *= factor;
    entry->left *= factor;
    entry->turn *= factor;
    entry->kick *= factor;
  }
}

int main(int argc, char **argv) {
  static fs_decoder decoder;
  static fs_late_filter filter;
  const int factor = argc > 1 ? atoi(argv[1]) : 1;
  fs_message message;
  uint8_t frame[FS_MAX_FRAME];
  uint32_t now = 0;

  for (int byte; (byte = getchar()) != EOF;) {
    if (!fs_decode(&decoder, (uint8_t)byte, &message)) continue;
    printf("{\"fields\":[%d", (int)message.type);
    if (message.type == FS_COMMANDS) {
      now += ARRIVAL_STEP_MS;
      print_commands(&message.as.commands, fs_is_late(&filter, &message.as.commands, now), factor);
    } else if (message.type == FS_FEEDBACK) {
      const fs_feedback *robot = &message.as.feedback;
      printf(",%d,%d,%d,%d,%d", robot->id, robot->has_sensor, robot->has_ball, robot->battery,
             robot->charge);
    } else {
      printf(",%d", message.as.channel);
    }
    printf("],\"frame\":\"");
    const size_t length = fs_encode(&message, frame);
    for (size_t index = 0; index < length; index++) printf(index ? " %02X" : "%02X", frame[index]);
    printf("\"}\n");
  }
  return 0;
}
