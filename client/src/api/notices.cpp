#include <seamless/client/internal/notices.hpp>

namespace seamless::client {
namespace {

using Kind = Notice::Kind;

Notice notice_of(const sim::PlayerJoined& joined) {
  return {.kind = Kind::joined, .player = joined.player};
}
Notice notice_of(const sim::PlayerLeft& left) { return {.kind = Kind::left, .player = {left.id}}; }
Notice notice_of(const protocol::Stage& stage) {
  return {.kind = Kind::stage, .text = stage.level_name, .new_match = stage.new_match};
}
Notice notice_of(const sim::Event& event) { return {.kind = Kind::event, .event = event}; }
Notice notice_of(const sim::GameMessage& message) {
  return {.kind = Kind::message, .text = message.data};
}
Notice notice_of(const sim::StatePublished& state) {
  return {.kind = Kind::published, .key = state.key, .text = state.value};
}
Notice notice_of(const sim::Result& result) { return {.kind = Kind::result, .result = result}; }
Notice notice_of(const protocol::Draining& draining) {
  return {.kind = Kind::draining, .seconds = static_cast<double>(draining.timeout_s)};
}
std::nullopt_t notice_of(const auto& /*message*/) { return std::nullopt; }

}  // namespace

std::optional<Notice> to_notice(const protocol::Message& message) {
  return std::visit([](const auto& content) -> std::optional<Notice> { return notice_of(content); },
                    message);
}

}  // namespace seamless::client
