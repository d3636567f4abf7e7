/* A board for the manual's dongle: its serial line is standard input and output. */
#include <stdio.h>
#include "forestall.h"

static uint8_t channel;

#define millis() 0
#define radio_tune(wanted) (channel = (wanted))
#define radio_channel() channel
#define radio_send(commands) fprintf(stderr, "%d\n", (commands)->count)
#define serial_write(bytes, size) fwrite(bytes, 1, size, stdout)

#include "dongle.c"

int main(void) {
  for (int byte; (byte = getchar()) != EOF;) on_serial_byte((uint8_t)byte);
  return 0;
}
