// One read-only tree for XML and JSON, so that Tiled's two formats need one reader.
#pragma once

#include <deque>
#include <memory_resource>
#include <string>
#include <string_view>
#include <vector>

namespace seamless::importer {

/// An XML element or attribute, or a JSON value. A list of numbers, which is most of a map, is
/// not split into nodes but kept as comma-separated text. JSON's nulls are left out.
class Node {
 public:
  struct Iterator {
    const Node* node;

    const Node& operator*() const { return *node; }
    void operator++() { node = node->next_; }
    bool operator==(const Iterator&) const = default;
  };

  /// The tag, attribute or member name. Empty in a JSON array.
  std::string_view key() const { return key_; }
  std::string_view text() const { return text_; }
  Iterator begin() const { return {first_}; }
  Iterator end() const { return {nullptr}; }
  bool has_children() const { return first_ != nullptr; }

  /// The first child with the key, in any letter case; or an empty node that does not exist.
  const Node& operator[](std::string_view key) const;
  bool exists() const;

  /// The members of the JSON array `plural`, or the XML elements `singular`.
  std::vector<const Node*> list(std::string_view plural, std::string_view singular = {}) const;

  /// Whether it exists and does not say false.
  bool is_set() const;
  /// The text, made fit for names and messages.
  std::string name() const;
  /// Both give `fallback` for a node that does not exist, and throw LevelError for a wrong value.
  double number(double fallback = 0) const;
  int whole_number(int fallback = 0) const;

 private:
  friend class Document;

  std::string_view key_;
  std::string_view text_;
  Node* first_ = nullptr;
  Node* next_ = nullptr;
};

/// A coordinate or a size. Throws LevelError, which names `what`.
double parse_number(std::string_view text, std::string_view what);

class Document {
 public:
  /// Tells XML from JSON by the text. Throws LevelError.
  explicit Document(std::string_view text);

  /// In XML, the outermost element.
  const Node& root() const { return nodes_.front(); }

  /// For the two parsers: adds a node to the one that is open, or as the root.
  void add(std::string_view key, std::string_view text);
  void open(std::string_view key, std::string_view text = {});
  void close() { open_.pop_back(); }

 private:
  struct OpenNode {
    Node* node;
    Node* last_child;
  };

  std::string_view keep(std::string_view text);

  std::pmr::monotonic_buffer_resource texts_;
  std::deque<Node> nodes_;
  std::vector<OpenNode> open_;
};

void parse_json(std::string_view text, Document& document);
void parse_xml(std::string_view text, Document& document);

/// For the two parsers, which count before they build.
void check_element_count(std::size_t count);
void check_depth(std::size_t depth);

}  // namespace seamless::importer
