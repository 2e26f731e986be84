#include "files/document.hpp"

#include <algorithm>
#include <cmath>

#include "limits.hpp"
#include "sim/level/validate.hpp"
#include "text.hpp"

namespace seamless::importer {
namespace {

constexpr Node missing;

/// Holds any tile id, and keeps every product of a few numbers finite.
constexpr double largest_number = 1e10;
/// Lets two whole numbers be added in an int.
constexpr double largest_whole_number = 1e9;

}  // namespace

const Node& Node::operator[](std::string_view key) const {
  for (const Node& child : *this) {
    if (same_letters(child.key_, key)) return child;
  }
  return missing;
}

bool Node::exists() const { return this != &missing; }

std::vector<const Node*> Node::list(std::string_view plural, std::string_view singular) const {
  std::vector<const Node*> members;
  for (const Node& child : (*this)[plural]) members.push_back(&child);
  for (const Node& child : *this) {
    if (!singular.empty() && same_letters(child.key_, singular)) members.push_back(&child);
  }
  return members;
}

bool Node::is_set() const { return exists() && to_boolean(text_).value_or(true); }

std::string Node::name() const { return printable_name(trimmed(text_)); }

double Node::number(double fallback) const {
  return exists() ? parse_number(text_, key_) : fallback;
}

int Node::whole_number(int fallback) const {
  const double value = number(fallback);
  if (value != std::floor(value) || std::abs(value) > largest_whole_number) {
    refuse("{} is {}, but must be a whole number below a billion", key_, value);
  }
  return static_cast<int>(value);
}

double parse_number(std::string_view text, std::string_view what) {
  const std::optional<double> number = to_number(text);
  if (!number) refuse("{} is \"{}\", which is not a number", what, printable_name(text));
  if (std::abs(*number) > largest_number) refuse("{} is {}, which is out of range", what, *number);
  return *number;
}

Document::Document(std::string_view text) {
  const std::string_view content = trimmed(text);
  if (content.empty()) refuse("the file is empty");
  if (content.front() == '<') {
    parse_xml(text, *this);
  } else if (content.front() == '{' || content.front() == '[') {
    parse_json(text, *this);
  } else if (content.starts_with("PK")) {
    refuse("this is a zip; unpack it, or check it as a player's level with --upload");
  } else {
    refuse("the file is neither XML nor JSON, so neither Tiled nor LDtk saved it");
  }
}

void Document::add(std::string_view key, std::string_view text) {
  Node& node = nodes_.emplace_back();
  node.key_ = keep(key);
  node.text_ = keep(text);
  if (open_.empty()) return;
  OpenNode& parent = open_.back();
  (parent.last_child != nullptr ? parent.last_child->next_ : parent.node->first_) = &node;
  parent.last_child = &node;
}

void Document::open(std::string_view key, std::string_view text) {
  check_depth(open_.size() + 1);
  add(key, text);
  open_.push_back({&nodes_.back(), nullptr});
}

std::string_view Document::keep(std::string_view text) {
  if (text.empty()) return {};
  auto* copy = static_cast<char*>(texts_.allocate(text.size(), 1));
  std::copy(text.begin(), text.end(), copy);
  return {copy, text.size()};
}

void check_element_count(std::size_t count) {
  if (count > limit::elements) {
    refuse("the file has over 10 million elements, which is the limit; split it into several");
  }
}

void check_depth(std::size_t depth) {
  // JSON takes two levels for each group, and a few more for what the innermost one holds.
  constexpr std::size_t deepest = 2 * limit::nesting + 16;
  if (depth > deepest) refuse("the file's nesting is deeper than the limit of {}", limit::nesting);
}

}  // namespace seamless::importer
