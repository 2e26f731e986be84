#include "replay/recorder.hpp"

#include <csignal>
#include <stdexcept>
#include <utility>

#include <pthread.h>
#include <spdlog/spdlog.h>

#include "core/journal.hpp"
#include "replay/disk.hpp"
#include "replay/folder.hpp"
#include "replay/queue.hpp"

namespace seamless::server {
namespace {

/// The room's half: gathers ticks, and hands them over a chunk at a time.
class MatchRecording final : public Recording {
 public:
  MatchRecording(std::shared_ptr<ReplayQueue> queue, std::shared_ptr<ReplayFile> file)
      : queue_(std::move(queue)), file_(std::move(file)) {}

  ~MatchRecording() override { hand_over(true); }

  void record(const sim::Match& match, const protocol::Frame* frame) override {
    if (over_ || file_->stopped.load(std::memory_order_relaxed)) return;
    if (match.stage() != stage_) begin_stage(match);
    for (const sim::MatchCall& call : match.calls()) chunk_.add(call);
    chunk_.add(match.inputs());
    for (const sim::News& news : match.news()) chunk_.add(news);
    if (frame != nullptr && !match.failure()) chunk_.add(*frame);
    chunk_.add(match.world().fields());
    chunk_.end_tick(match.world().hash());

    failure_ = match.failure();
    over_ = match.failure() || match.result();
    if (chunk_.full()) hand_over(false);
  }

  void discard() override { file_->is_discarded = true; }

 private:
  void begin_stage(const sim::Match& match) {
    if (!chunk_.empty()) hand_over(false);
    level_ = match.level();
    chunk_.begin_stage(stage_of(match, !stage_));
    stage_ = match.stage();
  }

  void hand_over(bool last) {
    if (stage_ && !file_->stopped) queue_->push({file_, chunk_.take(), level_, last, failure_});
  }

  std::shared_ptr<ReplayQueue> queue_;
  std::shared_ptr<ReplayFile> file_;
  protocol::ChunkBuilder chunk_;
  std::optional<std::uint32_t> stage_;
  sim::SharedLevel level_;
  std::optional<std::string> failure_;
  bool over_ = false;
};

/// The disk's half: compresses and writes.
class Writer {
 public:
  explicit Writer(const RecorderOptions& options) : folder_(options) {}

  void run(ReplayQueue& queue) {
    // A limit on file sizes must fail the write rather than end the process.
    sigset_t signals;
    sigfillset(&signals);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    pthread_setname_np(pthread_self(), "recorder");

    while (const ReplayJob* job = queue.front()) {
      ReplayFile& file = *job->file;
      try {
        if (!file.failed) write(*job, file);
      } catch (const std::exception& error) {
        file.failed = true;
        queue.stop(file, error.what());
      }
      queue.pop();
    }
  }

 private:
  void write(const ReplayJob& job, ReplayFile& file) {
    if (file.is_discarded) {
      if (file.path) std::filesystem::remove(*std::exchange(file.path, nullptr));
      return;
    }
    bytes_.clear();
    if (!file.path) {
      encoder_.append_header(file.header, bytes_);
      file.status_start = bytes_.size();
      encoder_.append_status(false, bytes_);
      file.status_end = bytes_.size();
    }
    for (const sim::SharedLevel& level : {file.first_level, job.level}) {
      if (file.stored_levels.insert(level->hash).second) {
        encoder_.append_level(*level, ++file.blocks, bytes_);
      }
    }
    if (!job.chunk.hashes.empty()) encoder_.append_chunk(job.chunk, ++file.blocks, bytes_);
    if (job.last) encoder_.append_end(job.failure, ++file.blocks, bytes_);

    if (file.path) {
      folder_.append(file.path, bytes_);
    } else {
      file.path = folder_.create(file.header.started_unix_s, bytes_);
      spdlog::info("recording room '{}' to {}", file.header.room, file.path->string());
    }
    if (job.last) mark_finished(file);
  }

  void mark_finished(const ReplayFile& file) {
    bytes_.clear();
    encoder_.append_status(true, bytes_);
    if (bytes_.size() != file.status_end - file.status_start) {
      throw std::logic_error("the status block has changed its size");
    }
    overwrite_in_file(*file.path, file.status_start, bytes_);
  }

  ReplayFolder folder_;
  protocol::ReplayEncoder encoder_;
  protocol::Bytes bytes_;
};

}  // namespace

Recorder::Recorder(const RecorderOptions& options)
    : queue_(std::make_shared<ReplayQueue>(options)),
      writer_(
          [queue = queue_, writer = std::make_unique<Writer>(options)] { writer->run(*queue); }) {}

Recorder::~Recorder() {
  if (queue_->close()) {
    writer_.join();
  } else {
    spdlog::warn("the disk does not answer: the last seconds of some replays are lost");
    writer_.detach();
  }
}

std::uint64_t Recorder::failures() const { return queue_->stopped_count(); }

std::unique_ptr<Recording> Recorder::start(std::string_view room, const sim::Match& match) {
  const sim::MatchDefinition& definition = match.definition();
  auto file = std::make_shared<ReplayFile>();
  file->first_level = definition.level;
  file->header = header_of(definition);
  file->header.room = room;
  file->header.started_unix_s =
      std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
  return std::make_unique<MatchRecording>(queue_, std::move(file));
}

}  // namespace seamless::server
