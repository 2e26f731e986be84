#include <utility>

#include <seamless/protocol/input_extras.hpp>
#include <seamless/protocol/replay/reader.hpp>
#include <seamless/protocol/versions.hpp>

#include "replay/blocks.hpp"
#include "replay/framing.hpp"

namespace seamless::protocol {
namespace {

std::string text_of(ByteView bytes) { return {bytes.begin(), bytes.end()}; }

}  // namespace

class ReplayCursor::Position {
 public:
  explicit Position(const Replay& replay) : replay_(replay) {
    tick_.tick = replay.header().start_tick;
  }

  const ReplayTick* next() {
    if (tick_.tick == replay_.last_tick()) return nullptr;
    ++tick_.tick;
    tick_.calls.clear();
    tick_.stage.reset();
    tick_.news.clear();
    tick_.frame = nullptr;
    tick_.fields = {};
    if (chunk_ == nullptr || ++step_ == chunk_->hashes()->size()) open_next_chunk();

    tick_.hash = chunk_->hashes()->Get(step_);
    const auto& entries = *chunk_->entries();
    for (; next_entry_ < entries.size() && entries[next_entry_]->step() == step_; ++next_entry_) {
      const stored::Entry& entry = *entries[next_entry_];
      take_in(entry, data_.first(entry.size()));
      data_ = data_.subspan(entry.size());
    }
    return &tick_;
  }

  sim::Tick frames_from = 0;

 private:
  void open_next_chunk() {
    Replay::ChunkPlace place = replay_.chunks_[next_chunk_++];
    unpacker_.read(replay_.file_, place.offset);
    chunk_ = verified_block(unpacker_.block()).content_as_Chunk();
    data_ = view(*chunk_->data());
    step_ = 0;
    next_entry_ = 0;
    frame_ = {};
    decodes_frames_ = place.last_tick >= frames_from;
    tick_.stage = read_stage(*chunk_);
    if (tick_.stage) tick_.stage_tick = tick_.tick;
  }

  void take_in(const stored::Entry& entry, ByteView data) {
    switch (entry.kind()) {
      case stored::Kind::buttons:
        tick_.inputs[entry.player()] = ExtrasReader(data).next(entry.value());
        return;
      case stored::Kind::join:
        tick_.calls.emplace_back(
            sim::PlayerJoined{{entry.player(), text_of(data.first(entry.value())),
                               text_of(data.subspan(entry.value()))}});
        return;
      case stored::Kind::player_data:
        return take_in_player_data(data.first(entry.value()), data.subspan(entry.value()));
      case stored::Kind::away:
        tick_.calls.emplace_back(sim::PlayerAway{entry.player(), entry.value() != 0});
        return;
      case stored::Kind::leave:
        tick_.calls.emplace_back(sim::PlayerLeft{entry.player()});
        return;
      case stored::Kind::message:
        tick_.calls.emplace_back(sim::PlayerMessage{entry.player(), text_of(data)});
        return;
      case stored::Kind::loading:
        tick_.calls.emplace_back(sim::PlayerLoading{entry.player(), entry.value() != 0});
        return;
      case stored::Kind::news:
        return take_in_news(entry.player(), data);
      case stored::Kind::first_snapshot:
        return take_in_snapshot(version1.frames, data);
      case stored::Kind::snapshot:
        return take_in_snapshot(frame_codec, data);
      case stored::Kind::fields:
        tick_.fields = data;
        return;
    }
  }

  void take_in_player_data(ByteView key, ByteView value) {
    auto* joined =
        tick_.calls.empty() ? nullptr : std::get_if<sim::PlayerJoined>(&tick_.calls.back());
    if (joined == nullptr) throw damage("join");
    joined->player.data[text_of(key)] = text_of(value);
  }

  void take_in_news(sim::PlayerId recipient, ByteView data) {
    std::optional<Message> message = decode_message(data);
    if (!message || std::holds_alternative<Stage>(*message)) throw damage("message");
    tick_.news.push_back({std::move(*message), recipient});
  }

  void take_in_snapshot(const FrameCodec& codec, ByteView delta) {
    if (!decodes_frames_) return;
    std::swap(baseline_, frame_);
    frame_.tick = tick_.tick;
    if (!codec.decode(baseline_, delta, replay_.tick_rate(), frame_)) throw damage("snapshot");
    tick_.frame = &frame_;
  }

  ReplayError damage(const std::string& part) const {
    return ReplayError{"the replay has a damaged " + part + " at tick " +
                       std::to_string(tick_.tick)};
  }

  const Replay& replay_;
  BlockUnpacker unpacker_;
  std::size_t next_chunk_ = 0;

  const stored::Chunk* chunk_ = nullptr;
  std::uint32_t step_ = 0;
  std::uint32_t next_entry_ = 0;
  /// What the entries still to come refer to.
  ByteView data_;
  bool decodes_frames_ = false;

  Frame baseline_;
  Frame frame_;
  ReplayTick tick_;
};

ReplayCursor::ReplayCursor(const Replay& replay) : position_(std::make_unique<Position>(replay)) {}
ReplayCursor::ReplayCursor(ReplayCursor&& other) noexcept = default;
ReplayCursor& ReplayCursor::operator=(ReplayCursor&& other) noexcept = default;
ReplayCursor::~ReplayCursor() = default;

void ReplayCursor::skip_frames_before(sim::Tick tick) { position_->frames_from = tick; }
const ReplayTick* ReplayCursor::next() { return position_->next(); }

}  // namespace seamless::protocol
