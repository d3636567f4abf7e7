/* Decodes standard input with the C reference, and writes each message back out, encoded again. */
#include <stdio.h>

#include "../../firmware-protocol/c/forestall.h"

int main(void) {
  fs_decoder decoder = {0};
  fs_late_filter filter = {0};
  fs_message message;
  uint8_t frame[FS_MAX_FRAME];
  uint32_t now = 0;

  for (int byte; (byte = getchar()) != EOF; now++) {
    if (!fs_decode(&decoder, (uint8_t)byte, &message)) continue;
    if (message.type == FS_COMMANDS) fs_is_late(&filter, &message.as.commands, now);
    fwrite(frame, 1, fs_encode(&message, frame), stdout);
  }
  return 0;
}
