/* Asks for huge pages for the heap, as it grows. A crowd's memory is read all over, and with small pages most
 * of those reads must first look the page up. Where the system has none to give, nothing changes. */
#pragma once

/* {0} has done nothing yet. */
typedef struct {
    char *advised_end;
} Heap;

/* It costs nothing unless the heap has grown. */
void heap_prefer_huge_pages(Heap *heap);
