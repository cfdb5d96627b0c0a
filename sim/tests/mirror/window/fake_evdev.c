/* Preloaded into the mirror, this makes each FIFO answer as a DragonRise encoder's event node. */
#define _GNU_SOURCE
#include <errno.h>
#include <linux/input.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static __thread int encoder = -1;

static void set(unsigned char *bits, int first, int last) {
    for (int bit = first; bit <= last; bit++) bits[bit / 8] |= 1 << bit % 8;
}

int ioctl(int fd, unsigned long request, ...) {
    va_list arguments;
    va_start(arguments, request);
    void *answer = va_arg(arguments, void *);
    va_end(arguments);
    struct stat file;
    if (_IOC_TYPE(request) != 'E' || fstat(fd, &file) || !S_ISFIFO(file.st_mode))
        return syscall(SYS_ioctl, fd, request, answer);

    /* As if another program were reading it too: a desktop's devices are not to be taken. */
    if (_IOC_NR(request) == _IOC_NR(EVIOCGRAB)) return errno = EBUSY, -1;
    encoder = fd;
    memset(answer, 0, _IOC_SIZE(request));
    switch (_IOC_NR(request)) {
    case _IOC_NR(EVIOCGID):
        *(struct input_id *)answer = (struct input_id){BUS_USB, 0x0079, 0x0006, 1};
        break;
    case _IOC_NR(EVIOCGNAME(0)):
        return strlen(strcpy(answer, "Encoder")) + 1;
    case _IOC_NR(EVIOCGBIT(0, 0)):
        set(answer, EV_SYN, EV_KEY);
        set(answer, EV_ABS, EV_ABS);
        break;
    case _IOC_NR(EVIOCGBIT(EV_KEY, 0)):
        set(answer, 288, 299);
        break;
    case _IOC_NR(EVIOCGBIT(EV_ABS, 0)):
        set(answer, ABS_X, ABS_Y);
        break;
    case _IOC_NR(EVIOCGABS(ABS_X)):
    case _IOC_NR(EVIOCGABS(ABS_Y)):
        *(struct input_absinfo *)answer = (struct input_absinfo){.value = 127, .maximum = 255};
        break;
    }
    return 0;
}

/* Closing the FIFO's other end unplugs the encoder. */
ssize_t read(int fd, void *buffer, size_t size) {
    ssize_t length = syscall(SYS_read, fd, buffer, size);
    if (length != 0 || fd != encoder) return length;
    encoder = -1;
    return errno = ENODEV, -1;
}
