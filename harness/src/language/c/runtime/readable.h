/* Tells whether an address can be read, without a fault if it cannot. */

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <unistd.h>

enum { PAGE = 4096 };

/* The kernel reads the page as if it were a path, and says so if it cannot. */
static int is_readable(const void *address) {
    const char *page = (const char *)((uintptr_t)address / PAGE * PAGE);
    int saved = errno;
    int answer = page && (faccessat(AT_FDCWD, page, F_OK, 0) == 0 || errno != EFAULT);
    errno = saved;
    return answer;
}
