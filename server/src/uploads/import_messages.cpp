#include "uploads/import_messages.hpp"

#include <memory>
#include <utility>

#include <nlohmann/json.hpp>

namespace seamless::sim {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SettingChange, key, value)
}  // namespace seamless::sim

namespace seamless::importer {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LayerReport, name, cells, role, why)
}  // namespace seamless::importer

namespace seamless::server::uploads {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Upload, bytes, choice)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, id, upload, settings, defaults, scrutiny, wants_picture,
                                   cpu_seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Imported, layers, warnings, level_names, picture)

namespace {

using Message = nlohmann::json;

std::string to_cbor(const Message& message) {
  std::string bytes;
  Message::to_cbor(message, bytes);
  return bytes;
}

}  // namespace

std::string encode_job(const Job& job) { return to_cbor(job); }

Job decode_job(std::string_view bytes) { return Message::from_cbor(bytes).get<Job>(); }

std::string encode_answer(const Imported& imported) {
  Message answer = imported;
  answer["bytes"] = Message::binary(imported.compiled->bytes);
  answer["secrets"] = Message::binary(imported.compiled->secrets);
  answer["compressed"] = Message::binary(imported.compiled->compressed);
  return to_cbor(answer);
}

std::string encode_refusal(const std::string& why) { return to_cbor({{"refusal", why}}); }

Imported decode_answer(std::string_view bytes) {
  Message answer = Message::from_cbor(bytes);
  if (answer.contains("refusal")) throw sim::LevelError(answer["refusal"].get<std::string>());
  auto imported = answer.get<Imported>();
  // Nothing else has this level yet.
  auto level = std::const_pointer_cast<sim::CompiledLevel>(
      sim::decode_level(answer["bytes"].get_binary(), answer["secrets"].get_binary()));
  level->compressed = answer["compressed"].get_binary();
  imported.compiled = std::move(level);
  return imported;
}

}  // namespace seamless::server::uploads
