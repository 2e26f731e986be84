#include "uploads/library.hpp"

#include <utility>

#include <spdlog/spdlog.h>

#include "games/game_folder.hpp"
#include "uploads/import_messages.hpp"
#include "uploads/store.hpp"

namespace seamless::server::uploads {
namespace {

/// How long a change that was made elsewhere can go unnoticed.
constexpr std::chrono::seconds level_lifetime{60};
/// For a level that was missing, or whose source failed.
constexpr std::chrono::seconds retry_delay{3};

protocol::Time in(protocol::Duration time) { return protocol::Time::clock::now() + time; }

sim::LevelHash fingerprint_of(Job job) {
  job.scrutiny = {};
  job.wants_picture = false;
  job.cpu_seconds = 0;
  const std::string bytes = encode_job(job);
  return sim::hash_level({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
}

}  // namespace

Library::Library(Options options, DefaultGame default_game)
    : options_(std::move(options)),
      default_game_(std::move(default_game)),
      folder_(options_.folder.empty() ? std::nullopt : std::optional(Folder(options_.folder))),
      cache_(options_.cache_mb * 1'000'000,
             [this](const std::string& id, const Loaded& stale) { return load(id, stale); }) {}

StoredLevel Library::find(const std::string& id) {
  return is_level_id(id) ? cache_.find(id) : StoredLevel{};
}

Imported Library::add(const std::string& id, Upload upload, bool is_listed, bool wants_picture) {
  if (!folder_) throw std::logic_error("there is no folder for uploads");
  Job job = make_job(id, std::move(upload), Scrutiny::route);
  job.wants_picture = wants_picture;
  const Turnstile::Turn turn(turnstile_);
  Imported imported = import_apart(job, stop_.get_token());
  const std::scoped_lock lock(changing_);
  folder_->write(id, job.upload, is_listed);
  cache_.put(id, {imported.compiled, fingerprint_of(std::move(job)), in(level_lifetime)});
  return imported;
}

std::optional<Imported> Library::inspect(const std::string& id, bool wants_picture) {
  const Turnstile::Turn turn(turnstile_);
  std::optional<Job> job = fetch(id);
  if (!job) return std::nullopt;
  job->wants_picture = wants_picture;
  return import_apart(*job, stop_.get_token());
}

bool Library::remove(const std::string& id) {
  const std::scoped_lock lock(changing_);
  const bool was_there = folder_ && folder_->remove(id);
  cache_.forget(id);
  return was_there;
}

std::vector<std::string> Library::listed() const {
  return folder_ ? folder_->listed() : std::vector<std::string>();
}

Job Library::make_job(const std::string& id, Upload upload, Scrutiny scrutiny) const {
  importer::ImportOptions options = import_options_of(*default_game_());
  return {.id = id,
          .upload = std::move(upload),
          .settings = std::move(options.settings),
          .defaults = std::move(options.defaults),
          .scrutiny = scrutiny,
          .cpu_seconds = options_.cpu_seconds};
}

std::optional<Job> Library::fetch(const std::string& id) const {
  if (auto upload = folder_ ? folder_->read(id) : std::nullopt) {
    Job job = make_job(id, std::move(*upload), Scrutiny::none);
    // What only just passed must also open on a slower day.
    job.cpu_seconds *= 3;
    return job;
  }
  if (auto upload = fetch_from_store(options_, id)) {
    return make_job(id, std::move(*upload), Scrutiny::limits);
  }
  return std::nullopt;
}

Loaded Library::load(const std::string& id, const Loaded& stale) const {
  sim::LevelHash fingerprint{};
  try {
    const std::optional<Job> job = fetch(id);
    if (!job) return {.fresh_until = in(retry_delay)};
    fingerprint = fingerprint_of(*job);
    sim::SharedLevel level = fingerprint == stale.fingerprint
                                 ? stale.level
                                 : import_apart(*job, stop_.get_token()).compiled;
    const protocol::Time fresh_until = in(level ? level_lifetime : retry_delay);
    return {std::move(level), fingerprint, fresh_until};
  } catch (const sim::LevelError& error) {
    spdlog::warn("the level '{}' is refused: {}", id, error.what());
    return {nullptr, fingerprint, in(retry_delay)};
  } catch (const std::exception& error) {
    spdlog::error("the level '{}' cannot be loaded{}: {}", id,
                  stale.level ? " again, and stays as it was" : "", error.what());
    return {stale.level, stale.fingerprint, in(stale.level ? level_lifetime : retry_delay)};
  }
}

}  // namespace seamless::server::uploads
