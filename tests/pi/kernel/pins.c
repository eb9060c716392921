/* GPIO chips, by version 2 of the kernel's interface. A chip's file holds its label.
   Byte N of the file "presses" says for how many more reads a button holds pin N low. */

#include "kernel.h"

#include <linux/gpio.h>

#define LINES 54

static unsigned flags_of[LINES];

static int is_pressed(unsigned pin) {
  unsigned char reads = 0;
  int presses = open_own(O_RDWR, "/presses");
  int pressed = pread(presses, &reads, 1, pin) == 1 && reads--;
  if (pressed && pwrite(presses, &reads, 1, pin) != 1) abort();
  close(presses);
  return pressed;
}

static int gpio_line(Device *line, unsigned request, void *argument) {
  struct gpio_v2_line_values *values = argument;
  int is_output = line->flags & GPIO_V2_LINE_FLAG_OUTPUT;
  switch (request) {
  case GPIO_V2_LINE_GET_VALUES_IOCTL:
    /* An input with no pull-up floats, and reads low here. */
    values->bits = is_output ? line->level
                             : line->flags & GPIO_V2_LINE_FLAG_BIAS_PULL_UP && !is_pressed(line->pin);
    return 0;
  case GPIO_V2_LINE_SET_VALUES_IOCTL:
    if (!is_output) return fail(EPERM);
    if (line->level != (values->bits & 1)) note("level %u %u\n", line->pin, line->level ^= 1);
    return 0;
  }
  return fail(EINVAL);
}

/* The lock on the line's own file lasts as a claim does: until it is closed, or the program dies. */
static int claim(struct gpio_v2_line_request *wanted) {
  unsigned pin = wanted->offsets[0], flags = wanted->config.flags;
  if (wanted->num_lines != 1 || pin >= LINES) return fail(EINVAL);
  int descriptor = open_own(O_RDONLY | O_CREAT, "/lines/%u", pin);
  if (flock(descriptor, LOCK_EX | LOCK_NB)) return close(descriptor), fail(EBUSY);
  Device *line = adopt(wanted->fd = descriptor, gpio_line);
  line->pin = pin;
  line->flags = flags_of[pin] = flags;
  for (unsigned each = 0; each < wanted->config.num_attrs; each++)
    if (wanted->config.attrs[each].attr.id == GPIO_V2_LINE_ATTR_ID_OUTPUT_VALUES)
      line->level = wanted->config.attrs[each].attr.values & 1;
  const char *use = flags & GPIO_V2_LINE_FLAG_OUTPUT         ? "output"
                    : flags & GPIO_V2_LINE_FLAG_BIAS_PULL_UP ? "pulled-up"
                                                             : "floating";
  note("claim %u %s\nlevel %u %u\n", pin, use, pin, line->level);
  return 0;
}

int gpio_chip(Device *chip, unsigned request, void *argument) {
  struct gpiochip_info *info = argument;
  struct gpio_v2_line_info *line = argument;
  switch (request) {
  case GPIO_GET_CHIPINFO_IOCTL:
    *info = (struct gpiochip_info){.name = "gpiochip", .lines = LINES};
    return pread(chip->descriptor, info->label, sizeof info->label - 1, 0) < 0 ? -1 : 0;
  case GPIO_V2_GET_LINEINFO_IOCTL:
    if (line->offset >= LINES) return fail(EINVAL);
    line->flags = flags_of[line->offset];
    return 0;
  case GPIO_V2_GET_LINE_IOCTL:
    return claim(argument);
  }
  return fail(EINVAL);
}
