/* The only files that Assimp can open: those of one model, in memory. */
#pragma once

#include "client/importer/records.h"
#include "common/base/array.h"

#include <assimp/cfileio.h>

typedef ARRAY(Record) Shelf;

/* Borrows the shelf. */
struct aiFileIO shelf_as_files(Shelf *shelf);
