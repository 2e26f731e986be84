// Players and things, their classes, and the joints between them.
#include <seamless/client/layout.hpp>

#include "handle.hpp"

using namespace seamless;
using namespace seamless::c_api;

namespace {

bool deliver_body(seamless_body* destination, const seamless_client& handle,
                  const sim::Body* body) {
  if (body == nullptr) return false;
  const sim::LevelObject* object = handle.client->object_of(body->id);
  return deliver(destination,
                 {.id = body->id,
                  .flags = body->flags,
                  .x = body->position.x,
                  .y = body->position.y,
                  .velocity_x = body->velocity.x,
                  .velocity_y = body->velocity.y,
                  .width = body->size.x,
                  .height = body->size.y,
                  .angle = body->angle,
                  .tag = body->tag,
                  .generation = body->generation,
                  .class_id = body->class_id,
                  .shape = number_of(body->shape),
                  .motion = number_of(body->motion),
                  .spin = body->spin,
                  .owner = body->owner,
                  .object = object != nullptr ? number_of(object - handle.level->objects.data())
                                              : number_of(SEAMLESS_NO_OBJECT),
                  .warps = body->warps});
}

const sim::ThingClass* class_at(const seamless_client* handle, std::size_t index) {
  return is_alive(handle) ? element_at(handle->client->classes(), index) : nullptr;
}

}  // namespace

bool seamless_body_at(const seamless_client* client, size_t index, seamless_body* body) {
  return is_alive(client) &&
         deliver_body(body, *client, element_at(client->client->bodies(), index));
}

bool seamless_get_body(const seamless_client* client, uint32_t id, seamless_body* body) {
  return is_alive(client) && deliver_body(body, *client, client->client->find_body(body_id_of(id)));
}

bool seamless_own_body(const seamless_client* client, seamless_body* body) {
  return is_alive(client) && seamless_get_body(client, client->client->player(), body);
}

bool seamless_class_at(const seamless_client* client, size_t index, seamless_class* thing_class) {
  const sim::ThingClass* found = class_at(client, index);
  if (found == nullptr) return false;
  seamless_class value{.name = found->name.c_str(),
                       .field_count = number_of(found->fields.size()),
                       .shape = number_of(found->shape),
                       .motion = number_of(found->motion),
                       .sensor = number_of(found->sensor),
                       .width = found->size.x,
                       .height = found->size.y,
                       .gravity_scale = found->gravity_scale};
  if (found->shape == sim::ShapeKind::polygon) set_points(value, found->outline);
  return deliver(thing_class, value);
}

bool seamless_field_at(const seamless_client* client, size_t class_id, size_t index,
                       seamless_field* field) {
  const sim::ThingClass* owner = class_at(client, class_id);
  const sim::FieldSpec* found = owner != nullptr ? element_at(owner->fields, index) : nullptr;
  return found != nullptr && deliver(field, {.name = found->name.c_str(),
                                             .type = number_of(found->type),
                                             .seen_by = number_of(found->seen_by),
                                             .min = found->min,
                                             .max = found->max,
                                             .precision = found->precision,
                                             .initial = found->initial});
}

bool seamless_joint_at(const seamless_client* client, size_t index, seamless_joint* joint) {
  const sim::LevelJoint* found = element_at(client, &sim::Level::joints, index);
  if (found == nullptr) return false;
  const auto in_view = client::ends_of(*found, *client->level, client->client->bodies());
  const client::JointEnds ends = in_view.value_or(client::JointEnds{});
  return deliver(joint, {.role = number_of(found->role),
                         .object = object_index_of(found->object),
                         .first = found->first,
                         .second = found->second,
                         .in_view = number_of(in_view.has_value()),
                         .first_x = ends.first.x,
                         .first_y = ends.first.y,
                         .second_x = ends.second.x,
                         .second_y = ends.second.y,
                         .length = length(found->first_anchor - found->second_anchor),
                         .limited = number_of(found->limited),
                         .min_angle = found->min_angle,
                         .max_angle = found->max_angle,
                         .spin = found->spin});
}
