/* The heap from which picamera2 takes its frames' memory. */

#include "kernel.h"

#include <linux/dma-heap.h>

static int dma_buffer(Device *buffer, unsigned request, void *argument) {
  return 0; /* naming it and syncing it change nothing here */
}

int dma_heap(Device *heap, unsigned request, void *argument) {
  struct dma_heap_allocation_data *wanted = argument;
  if (request != DMA_HEAP_IOCTL_ALLOC) return fail(ENOTTY);
  wanted->fd = adopt(memfd_create("frame", MFD_CLOEXEC), dma_buffer)->descriptor;
  return ftruncate(wanted->fd, wanted->len);
}
