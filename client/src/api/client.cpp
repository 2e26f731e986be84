#include <algorithm>
#include <utility>

#include <seamless/client/client.hpp>
#include <seamless/client/internal/notices.hpp>

#include "api/source.hpp"
#include "prediction/partial_world.hpp"

namespace seamless::client {
namespace {

/// Whatever has that id and can have fields.
std::optional<sim::Body> holder_of(const Source& source, sim::BodyId id) {
  if (!source.view()) return std::nullopt;
  if (id < sim::max_players) return sim::Body{.id = id, .class_id = sim::player_class, .owner = id};
  const sim::Body* drawn = find_body(source.picture.bodies, id);
  return drawn != nullptr ? *drawn : source.view()->scenery_body(id, source.picture.tick);
}

struct FoundField {
  sim::ClassId class_id;
  sim::Slot slot;
  sim::FieldType type;
};

std::optional<FoundField> visible_field(const Source& source, sim::BodyId id,
                                        std::string_view name) {
  const std::optional<sim::Body> body = holder_of(source, id);
  if (!body) return std::nullopt;
  const std::vector<sim::FieldSpec>& fields = source.view()->classes[body->class_id].fields;
  const auto spec = std::ranges::find(fields, name, &sim::FieldSpec::name);
  if (spec == fields.end()) return std::nullopt;
  const sim::FieldEntry audience{.seen_by = spec->seen_by, .owner = body->owner};
  if (!audience.is_seen_by(source.room().welcome.player)) return std::nullopt;
  return FoundField{body->class_id, static_cast<sim::Slot>(spec - fields.begin()), spec->type};
}

}  // namespace

Client::Client(std::in_place_t /*tag*/, std::unique_ptr<Source> source)
    : source_(std::move(source)) {}
Client::Client(Client&& other) noexcept = default;
Client& Client::operator=(Client&& other) noexcept = default;
Client::~Client() = default;

Status Client::update(sim::Buttons buttons) { return update_input({buttons}); }

Status Client::update_input(const sim::PlayerInput& input) {
  source_->update(input);
  return source_->status;
}

std::shared_ptr<const sim::Level> Client::level() const {
  const sim::SharedLevel compiled = source_->level();
  if (!compiled) return nullptr;
  return {compiled, &compiled->level};
}

double Client::level_progress() const { return source_->level_progress(); }

std::span<const sim::Body> Client::bodies() const { return source_->picture.bodies; }
const sim::Body* Client::find_body(sim::BodyId id) const { return client::find_body(bodies(), id); }
double Client::tick() const { return source_->picture.tick; }

const sim::Settings& Client::settings() const { return source_->settings(); }

std::span<const sim::ThingClass> Client::classes() const {
  const auto view = source_->view();
  return view ? view->classes.all() : std::span<const sim::ThingClass>();
}

const sim::LevelObject* Client::object_of(sim::BodyId id) const {
  const std::optional<sim::Body> holder = holder_of(*source_, id);
  const std::uint32_t object = holder ? source_->view()->object_of(*holder) : sim::no_object;
  return object != sim::no_object ? &level()->objects[object] : nullptr;
}

std::optional<sim::FieldValue> Client::field(sim::BodyId id, std::string_view name) const {
  const auto found = visible_field(*source_, id, name);
  if (!found) return std::nullopt;
  return source_->view()->field(id, found->class_id, found->slot);
}

std::optional<std::string_view> Client::text_field(sim::BodyId id, std::string_view name) const {
  const auto found = visible_field(*source_, id, name);
  if (!found || found->type != sim::FieldType::text) return std::nullopt;
  const sim::FieldEntry* entry = source_->view()->fields.find({id, found->slot});
  return entry != nullptr ? std::string_view(entry->text) : "";
}

std::optional<sim::DeviceState> Client::device(std::size_t index) const {
  const auto view = source_->view();
  if (!view || index >= view->compiled.level.devices.size()) return std::nullopt;
  return view->device(index, source_->view_tick(), player());
}

std::int64_t Client::carried(sim::PlayerId id, std::string_view kind) const {
  const auto view = source_->view();
  return view && id < sim::max_players ? view->carried(id, kind) : 0;
}

sim::PlayerId Client::player() const { return source_->room().welcome.player; }

std::optional<sim::Body> Client::confirmed_body() const { return source_->confirmed(); }

std::span<const sim::Player> Client::players() const { return source_->room().players; }
const std::string& Client::room() const { return source_->room().welcome.room; }
const std::string& Client::code() const { return source_->code; }
const std::string& Client::mode() const { return source_->room().welcome.mode; }

std::string_view Client::published(std::string_view key) const {
  return source_->room().value_of(key);
}

std::optional<Notice> Client::next_notice() {
  while (const auto next = source_->next_notice()) {
    std::optional<Notice> notice = to_notice(next->message);
    if (!notice) continue;
    if (next->taken_back) notice->kind = Notice::Kind::taken_back;
    sim::Player& player = notice->player;
    if (notice->kind == Notice::Kind::joined) source_->names[player.id] = player.name;
    if (notice->kind == Notice::Kind::left) player.name = source_->names[player.id];
    return notice;
  }
  return std::nullopt;
}

bool Client::send(std::string_view message) { return source_->send(message); }

void Client::watch(sim::BodyId body) { source_->watch(body); }

Status Client::status() const { return source_->status; }
const Error& Client::error() const { return source_->error; }
LinkStats Client::link() const { return source_->stats; }
void Client::leave() { source_->leave(); }

void Client::reconnect(std::string_view ticket) { source_->reconnect(ticket); }

}  // namespace seamless::client
