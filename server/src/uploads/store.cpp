#include "uploads/store.hpp"

#include <utility>

#include <fmt/core.h>

#include <seamless/http/client.hpp>
#include <seamless/importer/upload.hpp>

#include "uploads/import.hpp"

namespace seamless::server::uploads {
namespace {

http::Url url_of(http::Url store, const std::string& id) {
  constexpr std::string_view placeholder = "{id}";
  std::string& path = store.path;
  if (const std::size_t at = path.find(placeholder); at != std::string::npos) {
    path.replace(at, placeholder.size(), id);
    return store;
  }
  const std::size_t end = std::min(path.find('?'), path.size());
  path.insert(end, path.substr(0, end).ends_with('/') ? id : '/' + id);
  return store;
}

}  // namespace

std::optional<Upload> fetch_from_store(const Options& options, const std::string& id) {
  if (!options.store) return std::nullopt;
  http::Reply reply = http::call({.url = url_of(*options.store, id),
                                  .bearer_token = options.store_token,
                                  .timeout = std::chrono::seconds(5),
                                  .max_reply_bytes = importer::upload_limit::bytes});
  if (reply.ok()) return Upload{std::move(reply.body)};
  if (reply.status == 404 || reply.status == 410) return std::nullopt;
  // Without the path, which may hold a secret.
  const std::string store = "the level store at " + options.store->origin();
  throw Unavailable(reply.status == 0 ? fmt::format("{} failed: {}", store, reply.body)
                                      : fmt::format("{} answered {}", store, reply.status));
}

}  // namespace seamless::server::uploads
