#include "service/json_body.hpp"

#include <fmt/core.h>

#include <seamless/protocol/ticket.hpp>

#include "sim/core/spelling.hpp"

namespace seamless::server {
namespace {

[[noreturn]] void refuse_body(const std::string& why) { throw ApiError(400, why, "bad_request"); }

sim::SettingChanges read_pairs(const Json& object, const char* what) {
  sim::SettingChanges pairs;
  for (const auto& [key, value] : object.items()) {
    if (value.is_structured() || value.is_null()) {
      refuse_body(fmt::format(
          "each of {} must be a text, a number, true or false, and '{:.64}' is not", what, key));
    }
    pairs.push_back({key, value.is_string() ? value.get<std::string>() : value.dump()});
  }
  return pairs;
}

}  // namespace

Json read_body(const std::string& text, Json fields) {
  if (text.empty()) return fields;
  Json body = Json::parse(text, nullptr, false);
  if (!body.is_object()) refuse_body("the body must be a JSON object");
  std::vector<std::string> known;
  for (const auto& field : fields.items()) known.push_back(field.key());
  for (auto& [key, value] : body.items()) {
    if (!fields.contains(key)) {
      refuse_body(fmt::format("unknown field '{}'; did you mean '{}'?", key,
                              sim::nearest_word(key, known)));
    }
    if (value.is_null()) continue;
    const std::string_view type = fields[key].is_null() ? "number" : fields[key].type_name();
    if (value.type_name() != type) {
      refuse_body(
          fmt::format("{} must be a{} {}", key, fields[key].is_structured() ? "n" : "", type));
    }
    fields[key] = std::move(value);
  }
  return fields;
}

Json with_setup_fields(Json fields) {
  fields.update({{"levels", Json::array()},
                 {"size", 0},
                 {"options", Json::object()},
                 {"settings", Json::object()}});
  return fields;
}

protocol::RoomSetup read_setup(const Json& body) {
  protocol::RoomSetup setup{.size = read_count(body, "size", 0, sim::max_players),
                            .options = read_pairs(body["options"], "options"),
                            .settings = read_pairs(body["settings"], "settings"),
                            .is_public = body.value("public", false)};
  for (const Json& level : body["levels"]) {
    if (!level.is_string() || !protocol::is_valid_name(level.get<std::string>())) {
      refuse_body("levels must be a list of names");
    }
    setup.levels.push_back(level);
  }
  return setup;
}

sim::PlayerData read_data(const Json& object) {
  sim::PlayerData data;
  for (auto& [key, value] : read_pairs(object, "data")) data[key] = std::move(value);
  if (!protocol::is_valid(data)) {
    refuse_body("data must be plain text: 64 bytes for a key, 255 for a value and 512 in all");
  }
  return data;
}

std::string read_name(const Json& body, const char* key) {
  std::string name = body[key];
  if (!protocol::is_valid_name(name)) {
    refuse_body(fmt::format("{} must be at most 64 bytes, with no control character", key));
  }
  return name;
}

std::size_t read_count(const Json& body, const char* key, std::size_t least, std::size_t most) {
  const Json& count = body[key];
  if (!count.is_number_integer() || count < least || count > most) {
    refuse_body(fmt::format("{} must be a whole number from {} to {}", key,
                            std::max<std::size_t>(least, 1), most));
  }
  return count;
}

Json describe_setup(const protocol::RoomSetup& setup) {
  Json json = Json::object();
  if (!setup.levels.empty()) json["levels"] = setup.levels;
  if (setup.size > 0) json["size"] = setup.size;
  for (const auto& [key, value] : setup.options) json["options"][key] = value;
  for (const auto& [key, value] : setup.settings) json["settings"][key] = value;
  return json;
}

std::string text_of(const protocol::Leave& refusal) {
  return std::string(describe(refusal.reason)) +
         (refusal.detail.empty() ? "" : ' ' + refusal.detail);
}

}  // namespace seamless::server
