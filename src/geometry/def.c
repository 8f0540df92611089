/* Checking a shape's definition, and reading a mesh's. */
#include "geometry/def.h"

#include "base/math/affine.h"

/* Each check is true if it passes, and otherwise fills in the error. */

static bool check_length(const char *field, double value, bool may_be_zero, shape_error *error) {
    double least = may_be_zero ? 0 : SHAPE_MIN_SIZE;
    if (value >= least && value <= SHAPE_MAX_SIZE)
        return true;
    shape_invalid(error, "\"%s\" must be from %g to %g m, not %g", field, least, SHAPE_MAX_SIZE, value);
    return false;
}

static bool check_count(const char *field, const void *items, size_t count, size_t least, size_t most,
                        shape_error *error) {
    if (items && count >= least && count <= most)
        return true;
    shape_invalid(error, "\"%s\" must have from %zu to %zu items, not %zu", field, least, most, items ? count : 0);
    return false;
}

static bool in_range(dvec3 p) {
    return fabs(p.x) <= SHAPE_MAX_SIZE && fabs(p.y) <= SHAPE_MAX_SIZE && fabs(p.z) <= SHAPE_MAX_SIZE;
}

static bool check_points(const char *field, const shape_def *def, shape_error *error) {
    for (size_t i = 0; i < def->point_count; i++)
        if (!in_range(def->points[i])) {
            shape_invalid(error, "\"%s\"[%zu] must be finite and within %g m of the origin", field, i, SHAPE_MAX_SIZE);
            return false;
        }
    return true;
}

static bool check_hull(const shape_def *def, shape_error *error) {
    /* One to three points pass, to be refused for what they are: coincident, collinear or coplanar. */
    size_t least = def->point_count > 0 && def->point_count < 4 ? 1 : 4;
    return check_count("points", def->points, def->point_count, least, SHAPE_MAX_POINTS, error) &&
           check_points("points", def, error);
}

static bool check_mesh(const shape_def *def, shape_error *error) {
    if (!check_count("vertices", def->points, def->point_count, 3, SHAPE_MAX_POINTS, error) ||
        !check_count("triangles", def->triangles, def->triangle_count, 1, SHAPE_MAX_TRIANGLES, error))
        return false;
    for (size_t i = 0; i < 3 * def->triangle_count; i++)
        if (def->triangles[i] >= def->point_count) {
            shape_invalid(error, "\"triangles\"[%zu] has the index %lu, which is out of range: vertices are 0 to %zu",
                          i / 3, (unsigned long)def->triangles[i], def->point_count - 1);
            return false;
        }
    return check_points("vertices", def, error);
}

static bool check_heightfield(const shape_def *def, shape_error *error) {
    if (!def->heights || def->columns < 2 || def->rows < 2 ||
        def->columns - 1 > SHAPE_MAX_TRIANGLES / 2 / (def->rows - 1)) {
        shape_invalid(error, "\"heights\" must have at least 2 rows and 2 columns and at most %d cells, not %zu by %zu",
                      SHAPE_MAX_TRIANGLES / 2, def->rows, def->columns);
        return false;
    }
    for (size_t i = 0; i < def->rows * def->columns; i++)
        if (!(fabs(def->heights[i]) <= SHAPE_MAX_SIZE)) {
            shape_invalid(error, "\"heights\" at row %zu, column %zu must be finite and within %g m of 0",
                          i / def->columns, i % def->columns, SHAPE_MAX_SIZE);
            return false;
        }
    return check_length("size", def->size.x, false, error) && check_length("size", def->size.z, false, error);
}

static bool check_compound(const shape_def *def, shape_error *error) {
    if (!check_count("parts", def->children, def->child_count, 1, SHAPE_MAX_PARTS, error))
        return false;
    for (size_t i = 0; i < def->child_count; i++) {
        const shape_child *child = &def->children[i];
        dquat q = child->pose.rotation;
        double squared = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
        if (!child->shape)
            shape_invalid(error, "\"parts\"[%zu] has no \"shape\"", i);
        else if (!in_range(child->pose.position))
            shape_invalid(error, "\"parts\"[%zu]: \"position\" must be finite and within %g m of the origin", i,
                          SHAPE_MAX_SIZE);
        else if (!(squared > 1e-12 && squared < 1e12))
            shape_invalid(error, "\"parts\"[%zu]: \"rotation\" must be a finite quaternion that is not zero", i);
        else
            continue;
        return false;
    }
    return true;
}

static bool check_scaled(const shape_def *def, shape_error *error) {
    dvec3 s = def->scale;
    if (!def->base)
        shape_invalid(error, "\"scale\" needs a shape");
    else if (!(s.x >= 1e-9 && s.y >= 1e-9 && s.z >= 1e-9 && largest_magnitude(s) <= 1e9))
        shape_invalid(error, "\"scale\" must be from 1e-9 to 1e9 on every axis, not [%g, %g, %g]", s.x, s.y, s.z);
    else
        return true;
    return false;
}

static bool check_round(const shape_def *def, shape_error *error) {
    if (!check_length("radius", def->radius, false, error))
        return false;
    if (def->kind != SHAPE_SPHERE && !check_length("height", def->height, def->kind == SHAPE_CAPSULE, error))
        return false;
    bool tapers = def->tapered && (def->kind == SHAPE_CAPSULE || def->kind == SHAPE_CYLINDER);
    return !tapers || check_length("radius_top", def->radius_top, true, error);
}

static bool check_def(const shape_def *def, shape_error *error) {
    switch (def->kind) {
    case SHAPE_SPHERE:
    case SHAPE_CAPSULE:
    case SHAPE_CYLINDER:
    case SHAPE_CONE:
        return check_round(def, error);
    case SHAPE_BOX:
    case SHAPE_WEDGE:
        return check_length("size", def->size.x, false, error) && check_length("size", def->size.y, false, error) &&
               check_length("size", def->size.z, false, error);
    case SHAPE_HULL:
        return check_hull(def, error);
    case SHAPE_MESH:
        return check_mesh(def, error);
    case SHAPE_HEIGHTFIELD:
        return check_heightfield(def, error);
    case SHAPE_COMPOUND:
        return check_compound(def, error);
    case SHAPE_SCALED:
        return check_scaled(def, error);
    case SHAPE_SOLID:
        break;
    }
    shape_invalid(error, "\"type\" %d is not a kind of shape", (int)def->kind);
    return false;
}

shove_status shape_check_def(const shape_def *def, shape_error *error) {
    return check_def(def, error) ? SHOVE_OK : SHOVE_INVALID;
}

size_t mesh_def_point_count(const shape_def *def) {
    return def->kind == SHAPE_MESH ? def->point_count : def->columns * def->rows;
}

dvec3 mesh_def_point(const shape_def *def, size_t index) {
    if (def->kind == SHAPE_MESH)
        return def->points[index];
    size_t column = index % def->columns, row = index / def->columns;
    return (dvec3){def->size.x * ((double)column / (double)(def->columns - 1) - 0.5), def->heights[index],
                   def->size.z * ((double)row / (double)(def->rows - 1) - 0.5)};
}

size_t mesh_def_triangle_count(const shape_def *def) {
    if (def->kind == SHAPE_HEIGHTFIELD)
        return 2 * (def->columns - 1) * (def->rows - 1);
    return def->kind == SHAPE_MESH ? def->triangle_count : 0;
}
