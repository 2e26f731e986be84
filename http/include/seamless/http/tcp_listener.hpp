// HTTP/1.1 and WebSocket, on Boost.Beast.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>

#include <seamless/http/message.hpp>
#include <seamless/http/pipe.hpp>

namespace seamless::http {

struct Limits {
  std::size_t head_bytes = 8192;
  std::size_t body_bytes = 16'384;
  /// For a whole request to arrive, and for each part of its reply to be read. The handler has no
  /// limit.
  std::chrono::milliseconds patience = std::chrono::seconds(10);
  /// One more closes the one whose client has kept it waiting longest, so that idle connections
  /// cannot lock out a health check. WebSockets do not count.
  std::size_t connections = 128;
  /// In place of `body_bytes`, from a request's head. It runs on the listener's thread.
  std::function<std::size_t(const Request&)> body_bytes_for{};
};

/// A certificate chain and its key, from PEM files. Any thread may use it.
class TlsIdentity {
 public:
  /// These two throw std::runtime_error with the remedy.
  TlsIdentity(std::filesystem::path chain, std::filesystem::path key);
  /// For new connections. If the files are bad, the old certificate stays.
  void reload();
  ~TlsIdentity();

  struct Loaded;
  std::shared_ptr<Loaded> loaded() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The threads that run handlers. Only whole requests reach them, so a slow client holds up
/// nobody.
class Workers {
 public:
  /// Each thread calls `prepare` first.
  explicit Workers(const std::function<void()>& prepare, int threads = 4);
  ~Workers();

  void post(std::function<void()> job);
  /// Waits for the jobs that have begun. No other will.
  void stop();

 private:
  struct Pool;
  std::unique_ptr<Pool> pool_;
};

/// What a listener serves. What it points to must outlive the listener.
struct Site {
  Limits limits;
  Handler handler;
  Workers* workers = nullptr;
  /// Null for plain HTTP.
  const TlsIdentity* tls = nullptr;
  /// Null for no WebSockets.
  PipeHost* pipes = nullptr;
};

/// A bound port, from which any number of listeners may take connections.
class TcpPort {
 public:
  /// Throws std::system_error.
  explicit TcpPort(const protocol::Address& address);
  ~TcpPort();

  protocol::Address address() const;

 private:
  friend class TcpListener;
  struct Bound;
  std::unique_ptr<Bound> bound_;
};

/// Reads and writes connections, on whichever one thread calls `poll` or `run`.
class TcpListener {
 public:
  TcpListener(const TcpPort& port, Site site);
  /// Its workers must have stopped.
  ~TcpListener();

  /// Does what needs no waiting. A flood cannot keep it from returning.
  void poll();
  /// Until `stop`, which any thread may call. Replies that have been made still go out.
  void run();
  void stop();

 private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace seamless::http
