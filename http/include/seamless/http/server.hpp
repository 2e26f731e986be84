#pragma once

#include <functional>
#include <thread>
#include <utility>

#include <seamless/http/tcp_listener.hpp>

namespace seamless::http {

/// Plain HTTP on threads of its own, until it is destroyed.
class Server {
 public:
  /// Each thread calls `prepare` first.
  Server(const TcpPort& port, Handler handler, const std::function<void()>& prepare,
         const Limits& limits = {}, int workers = 4)
      : workers_(prepare, workers),
        listener_(port, {limits, std::move(handler), &workers_}),
        thread_([this, prepare] {
          prepare();
          listener_.run();
        }) {}

  /// Replies that are being made still go out, such as the one to the request that led here.
  ~Server() {
    workers_.stop();
    listener_.stop();
  }

 private:
  Workers workers_;
  TcpListener listener_;
  std::jthread thread_;
};

}  // namespace seamless::http
