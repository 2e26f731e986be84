#include <cstdio>
#include <iostream>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <seamless/cli/internal/files.hpp>

#include "cli/commands.hpp"

namespace seamless::server {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const std::string& action, const fs::path& file, int error = errno) {
  throw std::system_error(error, std::generic_category(), "cannot " + action + " " + file.string());
}

/// Private from its first byte, and either whole or absent.
void create_private(const fs::path& file, const std::string& content) {
  const int descriptor = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (descriptor < 0) fail("create", file);
  errno = ENOSPC;  // A short write sets none.
  const bool written = write(descriptor, content.data(), content.size()) == std::ssize(content) &&
                       fsync(descriptor) == 0;
  const int error = errno;
  close(descriptor);
  if (written) return;
  unlink(file.c_str());
  fail("write", file, error);
}

/// In one step, and with the same owner and mode, so that a running server can always read it.
void replace(const fs::path& file, const std::string& content) {
  struct stat old {};
  if (stat(file.c_str(), &old) != 0) fail("read", file);
  const fs::path draft = file.string() + ".new";
  create_private(draft, content);
  if (chown(draft.c_str(), old.st_uid, old.st_gid) != 0 ||
      chmod(draft.c_str(), old.st_mode & ACCESSPERMS) != 0 ||
      std::rename(draft.c_str(), file.c_str()) != 0) {
    const int error = errno;
    unlink(draft.c_str());
    fail("replace", file, error);
  }
}

class Keygen : public cli::Command {
 public:
  cli::Usage usage() override {
    return {"keygen",
            "Make the key file that a server shares with the game's backend",
            {cli::path("FILE", file_, "The key file, which is never overwritten"),
             cli::flag("--rotate", rotate_, "Add a new key to the file; the old ones still admit"),
             cli::flag("--retire", retire_, "Remove all keys but the newest from the file")},
            {"seamless.key", "seamless.key --rotate", "seamless.key --retire"}};
  }

  int run() override {
    protocol::KeyRing keys;
    if (rotate_ || retire_) {
      keys = cli::read_key_file(file_);
      if (rotate_) protocol::add_key(keys);
      if (retire_) keys.erase(keys.begin(), keys.end() - 1);
      replace(fs::canonical(file_), protocol::format_keys(keys));
    } else if (fs::exists(file_)) {
      throw std::runtime_error(file_.string() + " exists and is left alone; --rotate adds a key");
    } else {
      protocol::add_key(keys);
      create_private(file_, protocol::format_keys(keys));
    }
    std::cout << file_.string() << ": new tickets use key " << keys.back().id << ", of "
              << keys.size() << " in the file\n";
    return 0;
  }

 private:
  fs::path file_ = "seamless.key";
  bool rotate_ = false;
  bool retire_ = false;
};

}  // namespace

std::unique_ptr<cli::Command> keygen_command() { return std::make_unique<Keygen>(); }

}  // namespace seamless::server
