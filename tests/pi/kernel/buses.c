/* I2C and SPI. A chip on I2C is a file of registers, named by its address in the folder "i2c". */

#include "kernel.h"

#include <linux/i2c-dev.h>
#include <linux/i2c.h>
#include <linux/spi/spidev.h>

#define SPI_BUFFER 4096

static const char *hex(const unsigned char *bytes, size_t count) {
  static __thread char text[2 * SPI_BUFFER + 1];
  for (size_t each = 0; each < count; each++) sprintf(text + 2 * each, "%02x", bytes[each]);
  return text;
}

static int transfer(unsigned address, struct i2c_smbus_ioctl_data *message) {
  int is_block = message->size == I2C_SMBUS_I2C_BLOCK_DATA;
  if (!is_block && message->size != I2C_SMBUS_BYTE_DATA) return fail(EOPNOTSUPP);
  unsigned char *bytes = is_block ? message->data->block + 1 : &message->data->byte;
  int count = is_block ? message->data->block[0] : 1;
  int chip = open_own(O_RDWR, "/i2c/%02x", address), done;
  if (chip < 0) return fail(EREMOTEIO);
  if (message->read_write == I2C_SMBUS_READ) {
    done = pread(chip, bytes, count, message->command);
  } else {
    done = pwrite(chip, bytes, count, message->command);
    note("i2c %u %u %s\n", address, message->command, hex(bytes, count));
  }
  close(chip);
  return done == count ? 0 : fail(EIO);
}

int i2c_bus(Device *bus, unsigned request, void *argument) {
  switch (request) {
  case I2C_FUNCS:
    *(unsigned long *)argument = I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
    return 0;
  case I2C_SLAVE:
    bus->address = (unsigned long)argument;
    return 0;
  case I2C_SMBUS:
    return transfer(bus->address, argument);
  }
  return fail(ENOTTY);
}

int spi_bus(Device *bus, unsigned request, void *argument) {
  __u8 *byte = argument;
  __u32 *word = argument;
  if (!bus->hertz) bus->hertz = 125000000;
  switch (request) {
  case SPI_IOC_RD_MODE: *byte = bus->mode; return 0;
  case SPI_IOC_WR_MODE: bus->mode = *byte; return 0;
  case SPI_IOC_RD_MODE32: *word = bus->mode; return 0;
  case SPI_IOC_WR_MODE32: bus->mode = *word; return 0;
  case SPI_IOC_RD_BITS_PER_WORD: *byte = 8; return 0;
  case SPI_IOC_RD_MAX_SPEED_HZ: *word = bus->hertz; return 0;
  case SPI_IOC_WR_MAX_SPEED_HZ: bus->hertz = *word; return 0;
  }
  return fail(ENOTTY);
}

ssize_t spi_write(Device *bus, const unsigned char *bytes, size_t count) {
  if (count > SPI_BUFFER) return fail(EMSGSIZE);
  note("spi %u %u %s\n", bus->mode, bus->hertz, hex(bytes, count));
  return count;
}
