#include "recovery/ticket_log.hpp"

#include <ctime>
#include <fstream>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>
#include <sodium.h>

#include "replay/disk.hpp"

namespace seamless::server {
namespace {

constexpr std::string_view ticket_log_heading = "seamless-used-tickets 1";

void append_line(const UsedTicket& ticket, protocol::Bytes& bytes) {
  fmt::format_to(std::back_inserter(bytes), "{} {:02x}\n", ticket.expires_unix_s,
                 fmt::join(ticket.digest, ""));
}

}  // namespace

TicketLog::TicketLog(std::filesystem::path file) : file_(std::move(file)) {
  std::ifstream stream(file_);
  std::string word;
  if (std::getline(stream, word) && word.starts_with("seamless-used-tickets") &&
      word != ticket_log_heading) {
    throw std::runtime_error(file_.string() +
                             " is of a newer release: use that, or another folder");
  }
  for (UsedTicket ticket; stream >> ticket.expires_unix_s >> word;) {
    sodium_hex2bin(ticket.digest.data(), ticket.digest.size(), word.data(), word.size(), nullptr,
                   nullptr, nullptr);
    tickets_.insert(ticket);
  }
}

void TicketLog::add(const UsedTicket& ticket) {
  if (!tickets_.insert(ticket).second) return;
  protocol::Bytes bytes;
  // It stays at zero if the write throws.
  std::size_t renew_at = std::exchange(renew_at_, 0);
  if (tickets_.size() < renew_at) {
    append_line(ticket, bytes);
    append_to_file(file_, bytes);
  } else {
    tickets_.erase(tickets_.begin(),
                   tickets_.lower_bound({static_cast<std::uint64_t>(std::time(nullptr))}));
    fmt::format_to(std::back_inserter(bytes), "{}\n", ticket_log_heading);
    for (const UsedTicket& each : tickets_) append_line(each, bytes);
    replace_file(file_, bytes);
    renew_at = 2 * tickets_.size() + 1024;
  }
  renew_at_ = renew_at;
}

}  // namespace seamless::server
