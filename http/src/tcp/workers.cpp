#include <thread>
#include <vector>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>

#include "tcp/stream.hpp"

namespace seamless::http {

struct Workers::Pool {
  asio::io_context context;
  std::vector<std::jthread> threads;
};

Workers::Workers(const std::function<void()>& prepare, int threads)
    : pool_(std::make_unique<Pool>()) {
  for (int count = 0; count < threads; ++count) {
    pool_->threads.emplace_back([&context = pool_->context, prepare] {
      prepare();
      const auto even_when_idle = asio::make_work_guard(context);
      context.run();
    });
  }
}

Workers::~Workers() { stop(); }

void Workers::post(std::function<void()> job) { asio::post(pool_->context, std::move(job)); }

void Workers::stop() {
  pool_->context.stop();
  pool_->threads.clear();
}

}  // namespace seamless::http
