#include "server/host/heap.h"

#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

/* It grows in large steps, so that the advice comes before most pages are first touched. */
enum { STEP_BYTES = 16 << 20, OWN_MAPPING_LEAST_BYTES = 4 << 20 };

static char *page_start(char *address) {
    return address - (uintptr_t)address % (uintptr_t)sysconf(_SC_PAGESIZE);
}

void heap_prefer_huge_pages(Heap *heap) {
    char *end = page_start(sbrk(0));
    if (!heap->advised_end) {
        mallopt(M_TOP_PAD, STEP_BYTES);
        mallopt(M_TRIM_THRESHOLD, 2 * STEP_BYTES);
        mallopt(M_MMAP_THRESHOLD, OWN_MAPPING_LEAST_BYTES);
    } else if (end > heap->advised_end) {
        madvise(heap->advised_end, (size_t)(end - heap->advised_end), MADV_HUGEPAGE);
    }
    heap->advised_end = end;
}
