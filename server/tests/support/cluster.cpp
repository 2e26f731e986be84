#include "cluster.hpp"

#include <utility>

#include "recovery/restoration.hpp"

namespace seamless::testbed {

using namespace protocol;
using namespace server;
using namespace std::chrono_literals;

void MemoryDisk::write(JournalKey key, Journal gained, std::optional<Roster> roster) {
  Bytes bytes;
  gained.encode(encoder_, bytes);
  if (roster) encoder_.append_roster(handover::encode(*roster), bytes);
  if (gained.start) return then([this, key, bytes] { files[key] = bytes; });
  waiting_.push_back({nullptr, key, std::move(bytes)});
}

void MemoryDisk::remove(JournalKey key) {
  then([this, key] { files.erase(key); });
}

void MemoryDisk::write(const UsedTicket& ticket) {
  then([this, ticket] { tickets.push_back(ticket); });
}

bool MemoryDisk::advance() {
  if (waiting_.empty()) return false;
  const Write write = std::move(waiting_.front());
  waiting_.pop_front();
  if (write.job) {
    write.job();
  } else if (const auto file = files.find(write.key); file != files.end()) {
    file->second.insert(file->second.end(), write.bytes.begin(), write.bytes.end());
  }
  return true;
}

void MemoryDisk::crash(double torn_share) {
  if (!waiting_.empty() && !waiting_.front().job) {
    Bytes& bytes = waiting_.front().bytes;
    bytes.resize(static_cast<std::size_t>(static_cast<double>(bytes.size()) * torn_share));
    advance();
  }
  waiting_.clear();
  stalled_until = {};
}

class Cluster::Process final : public handover::Host, public handover::Target {
 public:
  Process(Cluster& cluster, std::size_t number)
      : cluster_(cluster), number_(number), server_(*cluster.machine(number).server) {}

  void restore() {
    std::vector<StoredRoom> rooms;
    for (const auto& [key, file] : machine().disk.files) rooms.emplace_back(key, Replay(file));
    for (const UsedTicket& ticket : machine().disk.tickets) server_.gate().tickets().use(ticket);
    for (StoredRoom& room : rooms) {
      if (room.announce(server_.gate(), now())) restoring_.push_back(std::move(room));
    }
  }

  /// Clients may have come by now, and have to wait.
  void restore_one() {
    if (restoring_.empty()) return;
    StoredRoom room = std::move(restoring_.back());
    restoring_.pop_back();
    const bool was_rebuilding = std::exchange(cluster_.is_rebuilding, true);
    const auto rebuild = start_rebuild(std::move(room.journal));
    rebuild->catch_up([] { return true; });
    cluster_.is_rebuilding = was_rebuilding;
    server_.gate().moves().deliver(room.id, rebuild->finish({}));
  }

  bool is_alive() const { return cluster_.running_.at(number_) == this; }
  std::size_t number() const { return number_; }

  Time now() const override { return cluster_.bed.now(); }
  bool is_stopping() const override { return false; }

  void on_gate(const std::function<void(Gate&)>& job) override {
    pause();
    job(server_.gate());
    take_risk();
  }

  bool flush_store() override {
    const auto is_written = std::make_shared<bool>();
    machine().disk.then([is_written] { *is_written = true; });
    for (const Time deadline = now() + 1s; !*is_written && now() < deadline;) pause();
    return *is_written;
  }

  void pause() override {
    const bool was_rebuilding = std::exchange(cluster_.is_rebuilding, false);
    cluster_.step();
    take_risk();
    cluster_.is_rebuilding = was_rebuilding;
  }

  handover::Reply describe() const override { return {{to_string(machine().address)}}; }

  std::unique_ptr<handover::Rebuild> start_rebuild(Replay journal) const override {
    const HostOptions& options = server_.directory().options();
    return std::make_unique<handover::Rebuild>(std::move(journal), options.games, options.record);
  }

  std::string objection(const Roster& roster) override {
    return server_.gate().moves().objection(roster);
  }

  std::string hold_ready(const Roster& roster, std::shared_ptr<RebuiltMatch> rebuilt) override {
    return handover::hold_ready(*this, roster, rebuilt);
  }

  void settle(const handover::Request& request) override {
    on_gate([&](Gate& gate) { handover::settle(gate, request); });
  }

  handover::Arrivals arrivals{*this};

 private:
  Machine& machine() const { return cluster_.machine(number_); }

  void take_risk() {
    if (cluster_.on_step_of_move) cluster_.on_step_of_move();
    if (!is_alive()) throw Died{};
  }

  Cluster& cluster_;
  std::size_t number_;
  InProcessServer& server_;
  std::vector<StoredRoom> restoring_;
};

Cluster::Cluster(const ServerOptions& options, const sim::Playlist& levels, std::uint64_t seed)
    : bed(options, levels, 1, seed), random_(seed) {
  for (std::size_t number = 0; number < machines_.size(); ++number) {
    Machine& each = machines_[number];
    each.address = Testbed::server_address;
    each.address.port += number;
    each.options = options;
    each.options.keeps_journals = true;
    each.options.journal_store = &each.disk;
    each.options.observers.match_ended = [this, &each](const MatchReport& report) {
      each.disk.then([this, report] { results.push_back(report); });
    };
    each.levels = levels;
    start(number);
  }
}

Cluster::~Cluster() = default;

void Cluster::kill(std::size_t number) {
  Machine& dying = machine(number);
  bed.kill_server(dying.address);
  dying.server = nullptr;
  dying.disk.crash(random_.between(0, 1));
  running_.at(number) = nullptr;
}

void Cluster::start(std::size_t number) {
  Machine& starting = machine(number);
  starting.options.seed = random_.next();
  starting.server = &bed.start_server(starting.address, starting.options, starting.levels);
  running_.at(number) = &processes_.emplace_back(*this, number);
  running_[number]->restore();
}

void Cluster::step() {
  bed.run_for(1ms);
  for (std::size_t number = 0; number < machines_.size(); ++number) {
    if (running_[number] == nullptr) continue;
    MemoryDisk& disk = machines_[number].disk;
    while (bed.now() >= disk.stalled_until && random_.chance(0.3) && disk.advance()) {
    }
    if (random_.chance(0.01)) running_[number]->restore_one();
  }
  if (on_step) on_step();
}

void Cluster::run_for(Duration duration) {
  run_until([] { return false; }, duration);
}

bool Cluster::run_until(const std::function<bool()>& condition, Duration limit) {
  for (const Time end = bed.now() + limit; !condition(); step()) {
    if (bed.now() >= end) return false;
    if (late_.empty() || !random_.chance(0.01)) continue;
    const auto [target, request] = late_.front();
    late_.pop_front();
    if (target->is_alive()) answer(target->number(), request);
  }
  return true;
}

handover::Departure::Stays Cluster::move(std::size_t from, const std::string& room) {
  Process& source = *running_.at(from);
  const RoomId id = machine(from).server->directory().find(room)->id;
  handover::Departure departure(
      source, [&](const handover::Request& request) { return ask(source, 1 - from, request); });
  const handover::Departure::Stays stays = departure.catch_up(id);
  return stays.empty() ? departure.move({id}) : stays;
}

handover::Reply Cluster::ask(Process& source, std::size_t target,
                             const handover::Request& request) {
  const auto travel = [&] {
    for (auto left = random_.below(8); left > 0; --left) source.pause();
  };
  travel();
  std::optional<Bytes> reply;
  if (!random_.chance(link_loss)) {
    reply = answer(target, encode(request));
  } else if (running_[target] != nullptr && random_.chance(0.5)) {
    late_.emplace_back(running_[target], encode(request));
  }
  if (!source.is_alive()) throw Died{};
  travel();
  if (!reply || random_.chance(link_loss)) throw handover::LinkError("no answer");
  return handover::read_reply(*reply);
}

std::optional<Bytes> Cluster::answer(std::size_t target, ByteView request) {
  std::optional<Bytes> reply;
  if (running_[target] == nullptr) return reply;
  is_rebuilding = true;
  try {
    reply = encode(running_[target]->arrivals.answer(handover::read_request(request), bed.now()));
  } catch (const Died&) {
    // The source hears nothing.
  }
  is_rebuilding = false;
  return reply;
}

}  // namespace seamless::testbed
