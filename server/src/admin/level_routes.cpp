#include "admin/level_routes.hpp"

#include <algorithm>
#include <initializer_list>
#include <system_error>

#include <spdlog/spdlog.h>

#include <seamless/importer/upload.hpp>

#include "admin/views.hpp"
#include "games/level_report.hpp"
#include "service/api_error.hpp"
#include "sim/rules/mode_setup.hpp"

namespace seamless::server::admin {
namespace {

uploads::Library& library_of(Service& service) {
  if (uploads::Library* library = service.player_levels()) return *library;
  throw ApiError(409, "this server has no players' levels: start it with --uploads DIR");
}

const std::string& level_id(const http::Request& request) {
  const std::string& id = request.path[2];
  if (uploads::is_level_id(id)) return id;
  throw ApiError(400,
                 "an id is 1 to 64 of A-Z, a-z, 0-9, '-', '_' and '.', and no dot comes first");
}

void refuse_games_own(Service& service, const std::string& id) {
  for (const SharedGame& game : service.games()) {
    if (!sim::level_named(game->levels, id)) continue;
    throw ApiError(
        409, fmt::format("'{}' is one of the levels of {} itself, which uploads cannot change", id,
                         game->mode.name));
  }
}

void check_query(const http::Request& request, std::initializer_list<std::string_view> known) {
  for (const auto& [key, value] : request.query) {
    if (std::ranges::count(known, key) > 0) continue;
    throw ApiError(400, fmt::format("unknown parameter '{}'; this route takes {}", key,
                                    fmt::join(known, ", ")));
  }
}

bool asks_for(const http::Request& request, const std::string& key) {
  const auto found = request.query.find(key);
  if (found == request.query.end() || found->second == "false" || found->second == "0")
    return false;
  if (found->second.empty() || found->second == "true" || found->second == "1") return true;
  throw ApiError(400, key + " must be true or false");
}

http::Response report_on(Service& service, const uploads::Imported& imported, bool is_listed) {
  Json report = level_report(imported);
  report["listed"] = is_listed;
  report["games"] = Json::array();
  for (const SharedGame& game : service.games()) {
    const bool suits = sim::objection(game->mode, imported.compiled->level).empty();
    if (suits) report["games"].push_back(game->mode.name);
  }
  if (!imported.picture.empty()) report["svg"] = imported.picture;
  return reply(report);
}

/// Tells the level's faults from the server's.
template <typename Work>
http::Response with_library(const Work& work) try {
  return work();
} catch (const sim::LevelError& error) {
  throw ApiError(422, error.what());
} catch (const uploads::Unavailable& error) {
  http::Response response = ApiError(503, error.what()).response();
  response.headers["Retry-After"] = "1";
  return response;
} catch (const std::system_error& error) {
  spdlog::error("players' levels: {}", error.what());
  throw ApiError(507, error.what());
}

}  // namespace

http::Response list_levels(Service& service, const http::Request& /*request*/) {
  Json list{{"levels", view(service.games().front()->levels)}};
  if (const uploads::Library* library = service.player_levels()) {
    const uploads::CacheUse use = library->cache_use();
    list["uploads"] = {
        {"listed", library->listed()}, {"cached", use.levels}, {"cached_bytes", use.bytes}};
  }
  return reply(list);
}

http::Response show_level(Service& service, const http::Request& request) {
  uploads::Library& library = library_of(service);
  const std::string& id = level_id(request);
  check_query(request, {"svg"});
  return with_library([&] {
    const std::optional<uploads::Imported> imported = library.inspect(id, asks_for(request, "svg"));
    if (!imported) throw ApiError(404, "no such uploaded level");
    return report_on(service, *imported, library.is_listed(id));
  });
}

http::Response put_level(Service& service, const http::Request& request) {
  if (service.options().uploads.folder.empty()) {
    throw ApiError(409, "this server takes no uploads: start it with --uploads DIR");
  }
  const std::string& id = level_id(request);
  refuse_games_own(service, id);
  check_query(request, {"level", "listed", "svg"});
  const bool is_listed = asks_for(request, "listed");
  const auto choice = request.query.find("level");
  uploads::Upload upload{request.body, choice != request.query.end() ? choice->second : ""};
  return with_library([&] {
    const uploads::Imported imported =
        library_of(service).add(id, std::move(upload), is_listed, asks_for(request, "svg"));
    spdlog::info("admin stored the level '{}'", id);
    return report_on(service, imported, is_listed);
  });
}

http::Response delete_level(Service& service, const http::Request& request) {
  uploads::Library& library = library_of(service);
  const std::string& id = level_id(request);
  return with_library([&] {
    if (library.remove(id)) {
      spdlog::info("admin deleted the level '{}'", id);
    } else {
      refuse_games_own(service, id);
      if (!service.options().uploads.store) throw ApiError(404, "no such uploaded level");
    }
    return reply(Json::object());
  });
}

std::optional<std::size_t> upload_body_limit(const Access& access, const http::Request& head) {
  // Enough that a forgotten token is usually what the answer names.
  constexpr std::size_t for_strangers = std::size_t{256} << 10U;
  const bool is_upload = head.method == "PUT" && head.path.size() == 3 && head.path[1] == "levels";
  if (!is_upload) return std::nullopt;
  return access.deny(head, Audience::operators) ? for_strangers : importer::upload_limit::bytes;
}

int handler_threads(const ServeOptions& options) {
  // Another server may send a dozen rooms at once. In a fleet, all players come this way too.
  const int for_the_rest = options.fleet_lobby ? 32 : 16;
  return for_the_rest + (options.uploads.has_source() ? int{uploads::Turnstile::most_in_line} : 0);
}

}  // namespace seamless::server::admin
