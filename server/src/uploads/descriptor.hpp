#pragma once

#include <string>
#include <string_view>

namespace seamless::server::uploads {

/// An open file. Every failure throws std::system_error, with the file's name.
class Descriptor {
 public:
  /// `number` is what a call such as `open` has just returned.
  Descriptor(int number, std::string name);
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  int number() const { return number_; }
  /// These two go from the start of the file.
  std::string read_all() const;
  void write_all(std::string_view bytes) const;
  /// Returns once the disk has it.
  void sync() const;

 private:
  [[noreturn]] void fail() const;

  int number_;
  std::string name_;
};

}  // namespace seamless::server::uploads
