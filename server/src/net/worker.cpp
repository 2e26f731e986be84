#include "net/worker.hpp"

#include <thread>
#include <utility>

#include <asio/io_context.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>
#include <pthread.h>

namespace seamless::server {

struct Worker::Loop {
  asio::io_context context{1};
  asio::steady_timer timer{context};
  asio::posix::stream_descriptor watched{context};
  bool is_watching = false;
  std::function<Wake()> routine;
  std::thread thread;

  /// Exactly one wait on the timer is pending at any time, and to cancel it is to wake early.
  void run_routine() {
    const Wake wake = routine();
    timer.expires_at(wake.at);
    timer.async_wait([this](const asio::error_code&) { run_routine(); });
    watch(wake.or_when_readable);
  }

  /// A socket that stayed in the epoll set would wake the thread for every packet.
  void watch(int descriptor) {
    if (descriptor < 0 && watched.is_open()) watched.release();
    if (descriptor < 0 || is_watching) return;
    if (!watched.is_open()) watched.assign(descriptor);
    is_watching = true;
    watched.async_wait(asio::posix::stream_descriptor::wait_read,
                       [this](const asio::error_code& error) {
                         is_watching = false;
                         if (!error) timer.cancel();
                       });
  }
};

Worker::Worker() : loop_(std::make_unique<Loop>()) {}

Worker::~Worker() { stop(); }

void Worker::start(const std::string& name, std::function<Wake()> routine) {
  loop_->routine = std::move(routine);
  loop_->thread = std::thread([this, name] {
    pthread_setname_np(pthread_self(), name.c_str());
    loop_->run_routine();
    loop_->context.run();
    loop_->watch(-1);
  });
}

void Worker::stop() {
  if (!loop_->thread.joinable()) return;
  post([this] { loop_->context.stop(); });
  loop_->thread.join();
}

void Worker::post(std::function<void()> job) { asio::post(loop_->context, std::move(job)); }

void Worker::wake() { loop_->timer.cancel(); }

}  // namespace seamless::server
