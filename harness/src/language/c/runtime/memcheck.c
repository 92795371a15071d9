/* Sends AddressSanitizer's reports to $TURNMARK_FINDINGS, so that they are no part of the program's output. */

#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>

void __sanitizer_set_report_fd(void *descriptor);

__attribute__((constructor(101))) static void redirect_reports(void) {
    const char *path = getenv("TURNMARK_FINDINGS");
    int opened = path ? openat(AT_FDCWD, path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0644) : -1;
    if (opened >= 0) __sanitizer_set_report_fd((void *)(intptr_t)opened);
}
