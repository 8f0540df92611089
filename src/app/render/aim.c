/* Where the camera of `shove render` stands. */
#include "app/render/shot.h"
#include "base/math/dvec.h"
#include "shove/fields.h"

#define USUAL_ANGLE 0.8 /* rad, from top to bottom */

static shove_id find_or_refuse(shove_world *world, const char *option_name, const char *name, diagnostics *log) {
    shove_id found = shove_find(world, SHOVE_KIND_OBJECT, name);
    if (!found)
        log_error(log, NULL, "%s: no object is called %s%s", option_name, quote(name).text,
                  name_hint(world, SHOVE_KIND_OBJECT, name).text);
    return found;
}

/* An object called "camera" that has no shape. */
static shove_id level_camera(shove_world *world) {
    shove_id id = shove_find(world, SHOVE_KIND_OBJECT, "camera");
    shove_value shape;
    bool bare =
        id && shove_get(world, id, "shape", &shape) == SHOVE_OK && (shape.type != SHOVE_TYPE_SHAPE || !shape.shape);
    return bare ? id : SHOVE_NO_ID;
}

/* Looks at a point from --from, or else from the side and distance at which the whole scene or the object is seen. */
static void look_at(const shot *self, shove_world *world, bool first, shove_id target, view_frame *frame) {
    double angle = frame->camera.field_of_view, aspect = (double)frame->width / frame->height;
    dvec3 point = target ? view_object_middle(world, target) : self->at;
    dvec3 eye = self->from;
    if (!self->has_from) {
        view_camera whole = first ? view_frame_world(world, aspect) : frame->camera;
        double distance = target ? 2 * view_object_radius(world, target) / (tan(angle / 2) * fmin(aspect, 1))
                                 : dvec3_length(dvec3_sub(whole.pose.position, point));
        eye = dvec3_add(point, dquat_rotate(whole.pose.rotation, (dvec3){0, 0, distance}));
    }
    frame->camera = view_look_at(eye, point, angle);
}

bool shot_aim(const shot *self, shove_world *world, bool first, view_frame *frame, diagnostics *log) {
    const char *name = self->camera ? self->camera : self->target;
    shove_id named = !name   ? SHOVE_NO_ID
                     : first ? find_or_refuse(world, self->camera ? "--camera" : "--at", name, log)
                             : shove_find(world, SHOVE_KIND_OBJECT, name);
    if (name && !named)
        return !first; /* once it is removed, the camera stays where it was */
    if (first)
        frame->camera.field_of_view = self->field_of_view > 0 ? self->field_of_view : USUAL_ANGLE;
    if (self->target || self->has_at) {
        look_at(self, world, first, named, frame);
        return true;
    }
    frame->hidden = named ? named : level_camera(world);
    if (frame->hidden)
        frame->camera.pose = view_object_pose(world, frame->hidden, 1);
    else if (first)
        frame->camera = view_frame_world(world, (double)frame->width / frame->height);
    if (self->field_of_view > 0)
        frame->camera.field_of_view = self->field_of_view;
    return true;
}
