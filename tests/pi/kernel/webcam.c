/* A USB webcam, by Video4Linux. It sends the file "webcam/picture.jpg" at "camera/rate". Each of
   its controls is a file in "webcam" that is named by the control's number and holds its value.
   Deleting the device's file unplugs it. */

#include "kernel.h"

#include <linux/videodev2.h>

#define BUFFERS 4
#define BUFFER_SIZE (1 << 20)

static int control(unsigned request, struct v4l2_control *wanted) {
  int file = open_own(O_RDWR, "/webcam/%u", wanted->id);
  if (file < 0) return fail(EINVAL);
  char text[16] = "";
  if (request == VIDIOC_S_CTRL) {
    dprintf(file, "%-11d", wanted->value);
    note("control %u %d\n", wanted->id, wanted->value);
  } else if (request == VIDIOC_G_CTRL && read(file, text, sizeof text - 1) > 0) {
    wanted->value = atoi(text);
  }
  return close(file);
}

/* The buffers lie in the device's own file, where the program maps them. */
static int send_frame(Device *camera, struct v4l2_buffer *buffer) {
  static char jpeg[BUFFER_SIZE];
  char rate[16] = "";
  int rate_file = open_own(O_RDONLY, "/camera/rate");
  if (read(rate_file, rate, sizeof rate - 1) > 0) usleep(1000000 / atoi(rate));
  close(rate_file);
  int picture = open_own(O_RDONLY, "/webcam/picture.jpg");
  buffer->index = camera->next_buffer++ % BUFFERS;
  buffer->length = BUFFER_SIZE;
  buffer->bytesused = read(picture, jpeg, sizeof jpeg);
  close(picture);
  return pwrite(camera->descriptor, jpeg, buffer->bytesused, buffer->index * BUFFER_SIZE) < 0;
}

int webcam(Device *camera, unsigned request, void *argument) {
  struct v4l2_pix_format *format = &((struct v4l2_format *)argument)->fmt.pix;
  struct v4l2_buffer *buffer = argument;
  struct stat file;
  if (fstat(camera->descriptor, &file) || !file.st_nlink) return fail(ENODEV);
  switch (request) {
  case VIDIOC_QUERYCAP: {
    unsigned can = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING;
    *(struct v4l2_capability *)argument = (struct v4l2_capability){
        .driver = "uvcvideo", .capabilities = can | V4L2_CAP_DEVICE_CAPS, .device_caps = can};
    return 0;
  }
  case VIDIOC_S_FMT:
  case VIDIOC_G_FMT: /* whatever is asked for, a driver answers with what it has */
    *format = (struct v4l2_pix_format){640, 360, V4L2_PIX_FMT_MJPEG, .sizeimage = BUFFER_SIZE};
    return 0;
  case VIDIOC_REQBUFS: /* only one program at a time may have them */
    if (flock(camera->descriptor, LOCK_EX | LOCK_NB)) return fail(EBUSY);
    return ftruncate(camera->descriptor, BUFFERS * BUFFER_SIZE);
  case VIDIOC_QUERYBUF:
    buffer->length = BUFFER_SIZE;
    buffer->m.offset = buffer->index * BUFFER_SIZE;
    return 0;
  case VIDIOC_DQBUF:
    return send_frame(camera, buffer);
  case VIDIOC_STREAMON:
    note("streaming\n");
    return 0;
  case VIDIOC_QBUF:
  case VIDIOC_STREAMOFF:
  case VIDIOC_S_PARM:
  case VIDIOC_G_PARM:
    return 0;
  case VIDIOC_QUERYCTRL: /* which starts with the number too */
  case VIDIOC_G_CTRL:
  case VIDIOC_S_CTRL:
    return control(request, argument);
  }
  return fail(ENOTTY);
}
