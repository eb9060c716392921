/* Takes the system calls that name a Pi's files, and hands each ioctl to its device's driver. */

#include "kernel.h"

#include <dirent.h>
#include <dlfcn.h>
#include <stdarg.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define MOST_DESCRIPTORS 4096

static Device devices[MOST_DESCRIPTORS];

static const struct {
  const char *prefix;
  Driver *driver;
} PLACES[] = {
    {"/dev/gpiochip", gpio_chip}, {"/dev/i2c-", i2c_bus}, {"/dev/spidev", spi_bus},
    {"/dev/dma_heap", dma_heap},  {"/dev/video", webcam}, {"/dev/v4l", webcam},
    {"/dev/gpiomem", NULL},       {"/proc/device-tree", NULL},
    {"/proc/asound", NULL},       {"/sys/class/video4linux", NULL},
};

static int place_of(const char *path) {
  for (unsigned place = 0; getenv("FAKE_PI") && place < sizeof PLACES / sizeof *PLACES; place++)
    if (!strncmp(path, PLACES[place].prefix, strlen(PLACES[place].prefix))) return place;
  return -1;
}

static const char *inside(const char *path) {
  static __thread char moved[PATH_MAX];
  snprintf(moved, sizeof moved, "%s%s", getenv("FAKE_PI"), path);
  return moved;
}

static const char *redirected(const char *path) { return place_of(path) < 0 ? path : inside(path); }

static Device *device_of(int descriptor) {
  int is_ours = descriptor >= 0 && descriptor < MOST_DESCRIPTORS && devices[descriptor].driver;
  return is_ours ? &devices[descriptor] : NULL;
}

Device *adopt(int descriptor, Driver *driver) {
  devices[descriptor] = (Device){.driver = driver, .descriptor = descriptor};
  return &devices[descriptor];
}

int open_own(int flags, const char *format, ...) {
  char name[100];
  va_list values;
  va_start(values, format);
  vsnprintf(name, sizeof name, format, values);
  va_end(values);
  return REAL(open)(inside(name), flags | O_CLOEXEC, 0666);
}

void note(const char *format, ...) {
  char line[10000];
  va_list values;
  va_start(values, format);
  int length = vsnprintf(line, sizeof line, format, values);
  va_end(values);
  int wires = open_own(O_WRONLY | O_APPEND, "/wires");
  if (write(wires, line, length) != length) abort();
  close(wires);
}

int open(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  int descriptor = REAL(open)(redirected(path), flags, va_arg(rest, int)), place = place_of(path);
  va_end(rest);
  if (descriptor >= 0 && place >= 0) adopt(descriptor, PLACES[place].driver);
  return descriptor;
}

int open64(const char *path, int flags, ...) __attribute__((alias("open")));

int close(int descriptor) {
  if (device_of(descriptor)) devices[descriptor].driver = NULL;
  return REAL(close)(descriptor);
}

int ioctl(int descriptor, unsigned long request, ...) {
  va_list rest;
  va_start(rest, request);
  void *argument = va_arg(rest, void *);
  va_end(rest);
  Device *device = device_of(descriptor);
  return device ? device->driver(device, request, argument)
                : REAL(ioctl)(descriptor, request, argument);
}

ssize_t write(int descriptor, const void *bytes, size_t count) {
  Device *device = device_of(descriptor);
  return device && device->driver == spi_bus ? spi_write(device, bytes, count)
                                             : REAL(write)(descriptor, bytes, count);
}

DIR *opendir(const char *path) {
  int lists_devices = getenv("FAKE_PI") && (!strcmp(path, "/dev") || !strcmp(path, "/dev/"));
  return REAL(opendir)(lists_devices ? inside(path) : redirected(path));
}

FILE *fopen(const char *path, const char *mode) { return REAL(fopen)(redirected(path), mode); }
int access(const char *path, int mode) { return REAL(access)(redirected(path), mode); }
int stat(const char *path, struct stat *out) { return REAL(stat)(redirected(path), out); }
int stat64(const char *path, struct stat64 *out) { return REAL(stat64)(redirected(path), out); }
int lstat64(const char *path, struct stat64 *out) { return REAL(lstat64)(redirected(path), out); }

/* What stat is called in a wheel that was built for a C library older than 2.33. */
int __xstat(int version, const char *path, struct stat *out) { return stat(path, out); }
int __xstat64(int version, const char *path, struct stat64 *out) { return stat64(path, out); }
