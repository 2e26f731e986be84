// cpp-httplib parses and writes HTTP here, but only in memory. On a socket of its own it would put
// no limit on a request's head or time, and spend a thread on each slow client.
#include "http/message.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

#include <httplib.h>

namespace seamless::server::http {
namespace {

constexpr std::string_view end_of_head = "\r\n\r\n";

/// The value of a header in a head that is in lower case.
std::optional<std::string_view> find_header(std::string_view head, const std::string& name) {
  const std::size_t line = head.find("\r\n" + name + ':');
  if (line == std::string_view::npos) return std::nullopt;
  const std::size_t start = head.find_first_not_of(" \t", line + name.size() + 3);
  return head.substr(start, head.find('\r', start) - start);
}

/// Where a request's head and body end, or else the status that refuses it.
struct Extent {
  std::size_t head_bytes = 0;
  std::size_t body_bytes = 0;
  int refusal = 0;
};

std::optional<Extent> measure(std::string_view received) {
  const std::size_t end = received.substr(0, max_head_bytes).find(end_of_head);
  if (end == std::string_view::npos) {
    return received.size() < max_head_bytes ? std::nullopt : std::optional(Extent{.refusal = 431});
  }
  Extent extent{.head_bytes = end + end_of_head.size()};
  const std::string head = lower_case(received.substr(0, extent.head_bytes));
  if (find_header(head, "transfer-encoding")) return Extent{.refusal = 411};
  // The library would match it with std::regex, which takes stack for each character.
  if (find_header(head, "range")) return Extent{.refusal = 416};
  const std::string_view length = find_header(head, "content-length").value_or("0");
  if (std::from_chars(length.begin(), length.end(), extent.body_bytes).ec != std::errc{}) {
    return Extent{.refusal = 400};
  }
  if (extent.body_bytes > max_body_bytes) return Extent{.refusal = 413};
  if (received.size() < extent.head_bytes + extent.body_bytes) return std::nullopt;
  return extent;
}

class MemoryStream : public httplib::Stream {
 public:
  explicit MemoryStream(std::string_view input) : input_(input) {}

  std::string take_output() { return std::move(output_); }

  bool is_readable() const override { return true; }
  bool is_writable() const override { return true; }
  ssize_t read(char* data, size_t size) override {
    size = input_.copy(data, size);
    input_.remove_prefix(size);
    return static_cast<ssize_t>(size);
  }
  ssize_t write(const char* data, size_t size) override {
    output_.append(data, size);
    return static_cast<ssize_t>(size);
  }
  void get_remote_ip_and_port(std::string&, int&) const override {}
  void get_local_ip_and_port(std::string&, int&) const override {}
  socket_t socket() const override { return 0; }

 private:
  std::string_view input_;
  std::string output_;
};

class Exchange : httplib::Server {
 public:
  std::string run(std::string_view head, std::string_view body, const http::Handler& handler) {
    set_pre_routing_handler([&](const httplib::Request& parsed, httplib::Response& reply) {
      Request request{.method = parsed.method == "HEAD" ? "GET" : parsed.method,
                      .path = split_path(parsed.target.substr(0, parsed.target.find('?'))),
                      .body = std::string(body)};
      for (const auto& [name, value] : parsed.headers) request.headers[lower_case(name)] = value;
      const Response response = handler(request);
      reply.status = response.status;
      reply.set_content(response.body, response.content_type);
      for (const auto& [name, value] : response.headers) reply.set_header(name, value);
      reply.set_header("Accept-Ranges", "none");
      return HandlerResponse::Handled;
    });
    MemoryStream stream(head);
    bool closed = false;
    // The library compresses at Brotli's slowest level, which would take a core from the game.
    process_request(stream, true, closed,
                    [](httplib::Request& parsed) { parsed.headers.erase("Accept-Encoding"); });
    return stream.take_output();
  }
};

}  // namespace

std::string Request::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? "" : found->second;
}

bool is_answerable(std::string_view received) { return measure(received).has_value(); }

std::string answer(std::string_view received, const Handler& handler) {
  const Extent extent = measure(received).value_or(Extent{.refusal = 400});
  if (extent.refusal != 0) {
    return Exchange().run("GET / HTTP/1.1\r\n\r\n", "", [&](const Request&) {
      return Response{extent.refusal,
                      R"({"error":"send at most 8 KiB of headers and 16 KiB of body, )"
                      R"(with a Content-Length and no Range"})"};
    });
  }
  return Exchange().run(received.substr(0, extent.head_bytes),
                        received.substr(extent.head_bytes, extent.body_bytes), handler);
}

std::vector<std::string> split_path(std::string_view path) {
  std::vector<std::string> segments;
  while (path.starts_with('/')) {
    const std::string segment(path.substr(1, path.find('/', 1) - 1));
    segments.push_back(httplib::detail::decode_url(segment, false));
    path.remove_prefix(1 + segment.size());
  }
  return segments;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
  return lower;
}

}  // namespace seamless::server::http
