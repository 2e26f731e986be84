#ifndef _WIN32

#include <atomic>
#include <cstdlib>
#include <memory>
#include <shared_mutex>

#include <curl/curl.h>
#include <dlfcn.h>

#include "system/http.hpp"

namespace seamless::client::http {
namespace {

/// libcurl is part of macOS, and Linux has it under one of several names. It is loaded by hand so
/// that a game which uses no lobby runs without it.
void* load_curl() {
  for (const char* name : {"libcurl.so.4", "libcurl-gnutls.so.4", "/usr/lib/libcurl.4.dylib"}) {
    if (void* library = dlopen(name, RTLD_LAZY | RTLD_LOCAL)) return library;
  }
  throw Failure({"unsupported", "The lobby needs libcurl, which this system lacks. Install it."});
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

struct Curl {
  void* library = load_curl();
// NOLINTBEGIN(bugprone-macro-parentheses)
#define SEAMLESS_CURL_FUNCTION(name) \
  decltype(&curl_##name) name = reinterpret_cast<decltype(name)>(dlsym(library, "curl_" #name))
  // NOLINTEND(bugprone-macro-parentheses)
  SEAMLESS_CURL_FUNCTION(global_init);
  SEAMLESS_CURL_FUNCTION(easy_init);
  SEAMLESS_CURL_FUNCTION(easy_setopt);
  SEAMLESS_CURL_FUNCTION(easy_perform);
  SEAMLESS_CURL_FUNCTION(easy_getinfo);
  SEAMLESS_CURL_FUNCTION(easy_strerror);
  SEAMLESS_CURL_FUNCTION(easy_cleanup);
  SEAMLESS_CURL_FUNCTION(slist_append);
  SEAMLESS_CURL_FUNCTION(slist_free_all);
#undef SEAMLESS_CURL_FUNCTION

  /// As other programs take it, for a studio's own authority.
  std::string authorities_file = variable("SSL_CERT_FILE");
  /// Each request holds a share.
  std::shared_timed_mutex in_use;
  std::atomic<bool> is_exiting = false;
};

/// Never destroyed, since a request's thread may outlast everything else.
Curl& loaded_curl() {
  static Curl& curl = *new Curl;
  return curl;
}

/// The TLS library frees its state at exit, and would crash a request that was still running.
void end_requests() {
  loaded_curl().is_exiting = true;
  static_cast<void>(loaded_curl().in_use.try_lock_for(std::chrono::seconds(2)));
}

int should_stop(void* /*unused*/, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
  return loaded_curl().is_exiting ? 1 : 0;
}

std::size_t keep(char* bytes, std::size_t /*one*/, std::size_t size, void* destination) {
  auto& body = *static_cast<std::string*>(destination);
  if (body.size() + size > max_answer_bytes) return 0;
  body.append(bytes, size);
  return size;
}

}  // namespace

void start() {
  [[maybe_unused]] static const int started = [] {
    loaded_curl().global_init(CURL_GLOBAL_DEFAULT);
    // After the TLS library's own, so that it runs before that.
    return std::atexit(end_requests);
  }();
}

HttpResponse exchange(const HttpRequest& request) {
  Curl& curl = loaded_curl();
  const std::shared_lock share(curl.in_use);
  const std::unique_ptr<CURL, void (*)(CURL*)> handle(curl.easy_init(), curl.easy_cleanup);
  const auto set = [&](CURLoption option, auto value) {
    curl.easy_setopt(handle.get(), option, value);
  };

  curl_slist* headers = nullptr;
  for (const std::string& header : request.headers) {
    headers = curl.slist_append(headers, header.c_str());
  }
  HttpResponse response;
  const auto timeout = std::chrono::ceil<std::chrono::milliseconds>(request.timeout);
  set(CURLOPT_URL, request.url.c_str());
  set(CURLOPT_USERAGENT, "Seamless");
  set(CURLOPT_HTTPHEADER, headers);
  if (!request.body.empty()) set(CURLOPT_POSTFIELDS, request.body.c_str());
  if (!curl.authorities_file.empty()) set(CURLOPT_CAINFO, curl.authorities_file.c_str());
  set(CURLOPT_TIMEOUT_MS, static_cast<long>(timeout.count()));
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_NOPROGRESS, 0L);
  set(CURLOPT_XFERINFOFUNCTION, should_stop);
  set(CURLOPT_WRITEFUNCTION, keep);
  set(CURLOPT_WRITEDATA, static_cast<void*>(&response.body));

  const CURLcode outcome = curl.easy_perform(handle.get());
  curl.slist_free_all(headers);
  if (outcome == CURLE_WRITE_ERROR) throw unreachable("its answer is too long");
  if (outcome == CURLE_PEER_FAILED_VERIFICATION)
    throw unreachable("its certificate is not trusted");
  if (outcome != CURLE_OK) throw unreachable(curl.easy_strerror(outcome));
  curl.easy_getinfo(handle.get(), CURLINFO_RESPONSE_CODE, &response.status);
  return response;
}

}  // namespace seamless::client::http

#endif
