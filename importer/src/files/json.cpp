#include <algorithm>
#include <deque>

#include <nlohmann/json.hpp>

#include "files/document.hpp"
#include "limits.hpp"
#include "sim/level/validate.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

using Json = nlohmann::json;

bool is_in_number_list(char letter) {
  return is_digit(letter) || letter == ',' || is_space(letter) || letter == '-' || letter == '.';
}

/// A JSON text whose lists of numbers were emptied. The parser would take a second over the
/// millions of numbers in a map that its other values then show to be past a limit.
struct Skeleton {
  std::string text;
  /// One for each array, in order: what was taken out of it.
  std::deque<std::string_view> lists;
};

std::size_t end_of_string(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '"'; ++at) {
    if (text[at] == '\\') ++at;
  }
  return at;
}

Skeleton take_out_number_lists(std::string_view text) {
  Skeleton skeleton;
  std::size_t copied = 0;
  std::size_t elements = 0;
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '"') at = end_of_string(text, at);
    if (letter == ',' || letter == '{' || letter == '[') check_element_count(++elements);
    if (letter == '{' || letter == '[') check_depth(++depth);
    if ((letter == '}' || letter == ']') && depth > 0) --depth;
    if (letter != '[') continue;

    const std::string_view rest = text.substr(at + 1);
    const auto* stop =
        std::find_if(rest.begin(), rest.end(), [](char next) { return !is_in_number_list(next); });
    const bool is_list = stop != rest.end() && *stop == ']';
    const std::string_view list =
        skeleton.lists.emplace_back(rest.begin(), is_list ? stop : rest.begin());
    skeleton.text += text.substr(copied, at + 1 - copied);
    // Errors further on must still name the right line.
    skeleton.text.append(std::count(list.begin(), list.end(), '\n'), '\n');
    at += list.size();
    copied = at + 1;
  }
  skeleton.text += text.substr(copied);
  return skeleton;
}

/// Takes nlohmann's SAX events.
class TreeWriter {
 public:
  TreeWriter(Skeleton& skeleton, Document& document) : skeleton_(skeleton), document_(document) {}

  bool null() {
    key_.clear();
    return true;
  }
  bool boolean(bool value) { return add(value ? "true" : "false"); }
  bool number_integer(Json::number_integer_t value) { return add(std::to_string(value)); }
  bool number_unsigned(Json::number_unsigned_t value) { return add(std::to_string(value)); }
  bool number_float(Json::number_float_t /*value*/, const std::string& text) { return add(text); }
  bool string(const std::string& text) { return add(text); }
  static bool binary(const Json::binary_t& /*bytes*/) { return false; }
  bool key(const std::string& text) {
    key_ = text;
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open({}); }
  bool start_array(std::size_t /*size*/) { return open(skeleton_.lists.at(arrays_++)); }
  bool end_object() { return end_array(); }
  bool end_array() {
    document_.close();
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const Json::exception& error) const {
    const std::string_view before = std::string_view(skeleton_.text).substr(0, position);
    std::string_view cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find(' ') + 1);
    refuse("line {}: this is not valid JSON: {}",
           std::count(before.begin(), before.end(), '\n') + 1, printable_name(cause));
  }

 private:
  bool add(std::string_view text) {
    document_.add(key_, text);
    return null();
  }
  bool open(std::string_view text) {
    document_.open(key_, text);
    return null();
  }

  Skeleton& skeleton_;
  Document& document_;
  std::string key_;
  std::size_t arrays_ = 0;
};

}  // namespace

void parse_json(std::string_view text, Document& document) {
  Skeleton skeleton = take_out_number_lists(text);
  TreeWriter writer(skeleton, document);
  Json::sax_parse(skeleton.text, &writer);
}

}  // namespace seamless::importer
