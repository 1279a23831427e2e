/* The 3D models that types name, each imported in the background when it is first asked for. */
#pragma once

#include "client/solid/import.h"
#include "client/solid/shape.h"
#include "common/base/log.h"

enum { MODELS_MAX_TRIANGLES = 1000 * 1000 };

/* Each of its objects is a shape. */
typedef struct {
    ARRAY(Shape) shapes;
    Bounds bounds;
} Model;

typedef struct Models Models;

/* Borrows the skins. A model that cannot be used is reported to the log, once. */
Models *models_create(Skins *skins, const char *importer, Log log);
void models_destroy(Models *models);

/* NULL until it is imported, and for good if it cannot be: the picture is then drawn instead. */
const Model *models_get(Models *models, const TypeModel *wanted);
/* Once a frame. Waits that long for an import to end, and says whether one did. */
bool models_step(Models *models, int patience_ms);
bool models_are_busy(const Models *models);
/* Before the skins forget them. */
void models_forget_subgames(Models *models);

/* With its origin at `foot`. `width` is that of the picture that it stands in for, in metres. */
Siting model_siting(const Model *model, const TypeModel *wanted, Vec3 foot, double width);
