/* A Pi's devices, for a program that preloads this. They are files in the folder $FAKE_PI.
   Whatever the program does to them is appended to the file "wires" there, a line each time. */

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Device Device;
typedef int Driver(Device *device, unsigned request, void *argument);

/* An open descriptor. One that is not ours has no driver. */
struct Device {
  Driver *driver;
  int descriptor;
  unsigned pin, level, flags; /* of a GPIO line */
  unsigned address;           /* on I2C */
  unsigned mode, hertz;       /* of SPI */
  unsigned next_buffer;       /* of a webcam */
};

Driver gpio_chip, i2c_bus, spi_bus, dma_heap, webcam;
ssize_t spi_write(Device *device, const unsigned char *bytes, size_t count);

Device *adopt(int descriptor, Driver *driver);
int open_own(int flags, const char *format, ...);
void note(const char *format, ...);

static inline int fail(int error) {
  errno = error;
  return -1;
}
