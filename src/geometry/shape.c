/* Reading and releasing a shape. */
#include "geometry/shape.h"

#include "geometry/pieces/pieces.h"
#include "geometry/shape_block.h"
#include "geometry/solid/cell_set.h"

/* Only the count of references, and whether its meshes have their pieces, change in a finished shape. */
static shove_shape *counted(const shove_shape *shape) { return (shove_shape *)shape; }

shove_shape *shape_retain(const shove_shape *shape) {
    if (shape)
        counted(shape)->references++;
    return counted(shape);
}

void shape_release(const shove_shape *shape) {
    if (!shape || --counted(shape)->references)
        return;
    shove_allocator allocator = shape->allocator;
    if (shape->release_attachment)
        shape->release_attachment(shape->attachment);
    for (size_t i = 0; i < shape->def.child_count; i++)
        shape_release(shape->def.children[i].shape);
    shape_release(shape->def.base);
    solid_release(&allocator, shape->solid);
    for (uint32_t i = 0; shape->storage && i < shape->part_count; i++)
        part_storage_release(&allocator, &shape->storage[i]);
    memory_release(&allocator, shape->copies[0]);
    memory_release(&allocator, shape->copies[1]);
    memory_release(&allocator, counted(shape));
}

uint32_t shape_reference_count(const shove_shape *shape) { return shape->references; }
const shape_def *shape_describe(const shove_shape *shape) { return &shape->def; }
const shape_part *shape_parts(const shove_shape *shape) { return shape->parts; }
uint32_t shape_part_count(const shove_shape *shape) { return shape->part_count; }
uint64_t shape_complexity(const shove_shape *shape) { return shape->complexity; }
aabb shape_bounds(const shove_shape *shape) { return shape->bounds; }
void *shape_attachment(const shove_shape *shape) { return shape->attachment; }

void shape_attach(shove_shape *shape, void *attachment, void (*release)(void *attachment)) {
    shape->attachment = attachment;
    shape->release_attachment = release;
}

part_source shape_part_source(const shove_shape *shape, uint32_t part) {
    placed_leaf placed = leaf_of(shape, part);
    return (part_source){
        placed.leaf, placed.map.origin, {placed.map.axes.x, placed.map.axes.y, placed.map.axes.z}, placed.index};
}

/* A scaled mesh takes its leaf's pieces, stretched, so that a mesh is split only once however many sizes it comes in.
 */
static bool split_part(const shove_shape *shape, uint32_t part) {
    mesh *own = (mesh *)shape->parts[part].mesh;
    if (!own || own->pieces)
        return true;
    placed_leaf placed = leaf_of(shape, part);
    mesh *plain = placed.leaf->storage->mesh;
    if (!plain->pieces)
        plain->pieces = mesh_pieces_make(&shape->allocator, placed.leaf->parts);
    if (plain->pieces && own != plain) {
        linear_map stretch = {own->stretch[0], own->stretch[1], own->stretch[2]};
        own->pieces = mesh_pieces_stretch(&shape->allocator, plain->pieces, &stretch);
    }
    return own->pieces != NULL;
}

bool shape_split_meshes(const shove_shape *shape) {
    for (uint32_t part = 0; part < shape->part_count; part++)
        if (!split_part(shape, part))
            return false;
    return true;
}
