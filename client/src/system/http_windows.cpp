#ifdef _WIN32

#include <array>
#include <memory>

#include "system/http.hpp"
#include "system/windows.hpp"

namespace seamless::client::http {
namespace {

using Handle = std::unique_ptr<void, decltype(&WinHttpCloseHandle)>;

/// The system's own sentences are in the player's code page, and ours must be UTF-8.
std::string text_of(DWORD error) {
  switch (error) {
    case ERROR_WINHTTP_NAME_NOT_RESOLVED:
      return "no such host is known";
    case ERROR_WINHTTP_CANNOT_CONNECT:
      return "nothing accepts the connection";
    case ERROR_WINHTTP_TIMEOUT:
      return "it does not answer";
    case ERROR_WINHTTP_SECURE_CHANNEL_ERROR:
    case ERROR_WINHTTP_SECURE_FAILURE:
    case ERROR_WINHTTP_SECURE_CERT_CN_INVALID:
    case ERROR_WINHTTP_SECURE_CERT_DATE_INVALID:
    case ERROR_WINHTTP_SECURE_INVALID_CA:
      return "its certificate is not trusted, or it does not speak HTTPS";
    default:
      return "WinHTTP error " + std::to_string(error);
  }
}

void require(bool succeeded) {
  if (!succeeded) throw unreachable(text_of(GetLastError()));
}

Handle own(HINTERNET handle) {
  require(handle != nullptr);
  return {handle, WinHttpCloseHandle};
}

/// URLs and headers are ASCII.
std::wstring widened(const std::string& text) { return {text.begin(), text.end()}; }

HttpResponse read_response(HINTERNET call) {
  require(WinHttpReceiveResponse(call, nullptr));
  DWORD status = 0;
  DWORD size = sizeof status;
  require(WinHttpQueryHeaders(call, WINHTTP_QUERY_STATUS_CODE | WINHTTP_QUERY_FLAG_NUMBER, nullptr,
                              &status, &size, nullptr));
  HttpResponse response{.status = static_cast<long>(status)};
  std::array<char, 8192> part;
  do {
    require(WinHttpReadData(call, part.data(), part.size(), &size));
    response.body.append(part.data(), size);
    if (response.body.size() > max_answer_bytes) throw unreachable("its answer is too long");
  } while (size > 0);
  return response;
}

}  // namespace

void start() {}

HttpResponse exchange(const HttpRequest& request) {
  const std::wstring url = widened(request.url);
  URL_COMPONENTS parts{.dwStructSize = sizeof parts, .dwHostNameLength = 1, .dwUrlPathLength = 1};
  require(WinHttpCrackUrl(url.c_str(), 0, 0, &parts));
  const std::wstring host(parts.lpszHostName, parts.dwHostNameLength);

  const Handle session =
      own(WinHttpOpen(L"Seamless", WINHTTP_ACCESS_TYPE_AUTOMATIC_PROXY, nullptr, nullptr, 0));
  const int timeout_ms = std::chrono::ceil<std::chrono::milliseconds>(request.timeout).count();
  require(WinHttpSetTimeouts(session.get(), timeout_ms, timeout_ms, timeout_ms, timeout_ms));
  const Handle connection = own(WinHttpConnect(session.get(), host.c_str(), parts.nPort, 0));
  // The path runs to the URL's end, so it takes the query with it.
  const Handle call = own(WinHttpOpenRequest(
      connection.get(), request.body.empty() ? L"GET" : L"POST", parts.lpszUrlPath, nullptr,
      nullptr, nullptr, parts.nScheme == INTERNET_SCHEME_HTTPS ? WINHTTP_FLAG_SECURE : 0));
  DWORD unwanted = WINHTTP_DISABLE_REDIRECTS | WINHTTP_DISABLE_AUTHENTICATION;
  require(WinHttpSetOption(call.get(), WINHTTP_OPTION_DISABLE_FEATURE, &unwanted, sizeof unwanted));
  for (const std::string& header : request.headers) {
    require(WinHttpAddRequestHeaders(call.get(), widened(header).c_str(), header.size(),
                                     WINHTTP_ADDREQ_FLAG_ADD));
  }

  std::string body = request.body;
  require(WinHttpSendRequest(call.get(), nullptr, 0, body.data(), body.size(), body.size(), 0));
  return read_response(call.get());
}

}  // namespace seamless::client::http

#endif
